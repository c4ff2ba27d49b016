import { limits, parseSkill, skillToJson } from 'assistant-shell';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';

const skillMarkdown =
  '---\nname: flood-check\ndescription: Finds flooded parcels.\nallowed-tools: find_parcels draw\n---\nAsk for the river first.\n';
const expectedSkill = {
  name: 'flood-check',
  description: 'Finds flooded parcels.',
  allowedTools: ['find_parcels', 'draw'],
  instructions: 'Ask for the river first.',
};
const replaceLine = (key, text) => skillMarkdown.replace(new RegExp(`${key}:.*`), () => text);

describe('a Markdown skill', () => {
  it.each([
    ['in its canonical form', skillMarkdown],
    ['with a BOM and CRLF', `\uFEFF${skillMarkdown.replaceAll('\n', '\r\n')}`],
    ['after blank lines', `\n\n${skillMarkdown}`],
    ['under a title', `# Flood check\n\n${skillMarkdown}`],
    [
      'with keys in another case',
      skillMarkdown.replace('name', 'Name').replace('allowed-tools', 'Allowed_Tools'),
    ],
    ['with commas', replaceLine('allowed-tools', 'allowed-tools: find_parcels, draw,')],
    [
      'with a block list indented by tabs',
      replaceLine('allowed-tools', 'allowed-tools:\n\t- find_parcels\n\t- draw'),
    ],
    ['with a flow list', replaceLine('allowed-tools', 'allowed-tools: [find_parcels, "draw"]')],
    [
      'with no space after a colon',
      replaceLine('allowed-tools', 'allowed-tools:find_parcels draw'),
    ],
    [
      'with a folded description',
      replaceLine('description', 'description: >-\n  Finds flooded\n  parcels.'),
    ],
    [
      'with a wrapped description',
      replaceLine('description', 'description: Finds\n  flooded parcels.'),
    ],
    [
      'with quotes, comments and unknown keys',
      replaceLine('name', 'name: "flood-check" # ours\nmetadata:\n  name: other'),
    ],
    ['with spaces after its fences', skillMarkdown.replaceAll('---', '---  ')],
  ])('parses identically %s', async (_, text) => {
    expect(await parseSkill(text)).toEqual(expectedSkill);
  });

  it.each([
    'Use when: rivers rise',
    '@rivers in flood',
    '[beta] Floods',
    'Floods on route #5',
    '"Flood" means high water',
    '*Fast* check',
    '2024',
  ])('keeps the description %s', async (description) => {
    expect(
      (await parseSkill(replaceLine('description', `description: ${description}`))).description,
    ).toBe(description);
  });

  it.each([
    ['allowed-tools: *Layer go*', { allowedTools: ['*Layer', 'go*'] }],
    ['allowed-tools:\n  - *Layer', { allowedTools: ['*Layer'] }],
    ['argument-hint: [file] [options]', { name: 'flood-check' }],
    ['examples:\n  - Flooded, or not?\n  - input: other', { examples: ['Flooded, or not?'] }],
    ['trigger: #urgent', { trigger: '#urgent' }],
    ['steps:\n  - tool: draw\n    args:', { steps: [{ tool: 'draw', args: null }] }],
    [
      'steps:\n  - args:\n      river: {{inputs.river}}',
      { steps: [{ args: { river: '{{inputs.river}}' } }] },
    ],
  ])('parses the lenient syntax %j', async (line, fields) => {
    expect(await parseSkill(replaceLine('allowed-tools', line))).toMatchObject(fields);
  });

  it('keeps a tool with parentheses whole', async () => {
    expect(
      (await parseSkill(replaceLine('allowed-tools', 'allowed-tools: Run(npm test:*), draw')))
        .allowedTools,
    ).toEqual(['Run(npm test:*)', 'draw']);
  });

  it('parses triggers and steps', async () => {
    const skill = await parseSkill(
      replaceLine(
        'allowed-tools',
        'trigger: flood, high water\ntool-choice: required\nsteps:\n  - tool: draw\n    args: { river: "{{inputs.river}}" }',
      ),
    );
    expect(skill).toMatchObject({
      trigger: ['flood', 'high water'],
      toolChoice: 'required',
      steps: [{ tool: 'draw', args: { river: '{{inputs.river}}' } }],
    });
  });
});

it('reads a JSON skill, with instructions as a list and steps as guidance', async () => {
  const steps = [{ action: 'inspect', target: 'changed layers' }];
  const file = {
    name: 'layer-audit',
    description: 'Audits layers',
    trigger: 'audit',
    instructions: ['Check names', 'Check scales'],
    steps,
  };
  expect(await parseSkill(JSON.stringify(file))).toEqual({
    ...file,
    instructions: '- Check names\n- Check scales',
  });
});

it.each([
  ['a/SKILL.md', '# Floods\n\nText.\n\n---\n\nMore.', 'a/SKILL.md:1: The front matter is missing'],
  ['a.md', '---\nname: a\n', 'a.md:1: The front matter is never closed'],
  ['a.md', '---\n---\n', '"name" is missing. "description" is missing.'],
  ['a.md', '---\nname: a\ndescription: b\nsteps: 3\n---', 'a.md:4: "steps" must be a list'],
  [
    'a.md',
    '---\nname: a\ndescription: b\nname: c\n---',
    'a.md:4: The front matter is not valid YAML',
  ],
  [
    'a.md',
    '---\nname: a\ndescription: b\nx: &a [1]\nsteps: [*a,*a,*a,*a,*a,*a,*a,*a,*a]\n---',
    'not valid YAML',
  ],
  [
    'a.json',
    '{\n"name": "a",\n"description": "b"\n"instructions": []}',
    'a.json:4: This is not valid JSON',
  ],
  ['a.json', '{"name":"a","description":"b"}', '"instructions" is missing'],
  ['a.json', '[]', 'one object'],
  ['a.md', '-\0-\0-\0', 'UTF-8'],
  ['big.md', 'x'.repeat(limits.skillFileChars + 1), 'big.md is too long'],
])('reports the file and the cause of an error (%#)', async (path, text, message) => {
  await expect(parseSkill(text, { path })).rejects.toThrow(message);
});

it('returns a skill that round-trips, or an error with a location, for any mutation', async () => {
  const editsArbitrary = fc.array(
    fc.tuple(
      fc.nat(skillMarkdown.length),
      fc.nat(4),
      fc.constantFrom('', ':', '\n', '"', "'", '- ', '#', '[', '{', '\t', '---\n', '|', '&', '!'),
    ),
    { maxLength: 5 },
  );
  const property = fc.asyncProperty(editsArbitrary, async (edits) => {
    const text = edits.reduce(
      (currentText, [offset, deleteCount, insertedText]) =>
        currentText.slice(0, offset) + insertedText + currentText.slice(offset + deleteCount),
      skillMarkdown,
    );
    const result = await parseSkill(text, { path: 'x.md' }).catch((error) => error);
    if (result instanceof Error) expect(result.message).toMatch(/^x\.md:\d+: /);
    else expect({ ...(await parseSkill(skillToJson(result))), path: 'x.md' }).toEqual(result);
  });
  await fc.assert(property, { seed: 3, numRuns: 1000 });
});
