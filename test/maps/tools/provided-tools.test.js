import { mapAgentOptions, SkillAgent } from 'assistant-shell';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { expect, it } from 'vitest';
import { providedTools } from '../../../src/maps/tools/provided-tools.js';
import { providedToolNames } from '../../../src/maps/tools/tool-names.js';

const formatCode = (text) => `\`${text}\``;

async function formatToolRow(tool) {
  const { name, description, parameters } = await tool.spec();
  const args = Object.entries(parameters.properties).map(([key, { type, enum: choices }]) => {
    const mark = parameters.required?.includes(key) ? '' : '?';
    return `${formatCode(key + mark)}: ${choices?.join(', ') ?? (type === 'array' ? 'string[]' : type)}`;
  });
  return `| ${formatCode(name)} | ${description} | ${args.join('; ')} |`;
}

async function formatSkillRows(options) {
  const { skills, problems } = await new SkillAgent(options).loadSkills();
  expect(problems).toEqual([]);
  return skills.list().map(({ name, allowedTools = [], trigger }) => {
    expect(providedToolNames).toEqual(expect.arrayContaining(allowedTools));
    return `| ${formatCode(options.id)} | ${formatCode(name)} | ${allowedTools.map(formatCode).join(', ')} | ${[trigger].flat().join(', ')} |`;
  });
}

it('providedToolNames lists the provided tools', () => {
  expect(providedTools.map(({ name }) => name)).toEqual(providedToolNames);
});

it('docs/provided-tools.md is current', async () => {
  const path = fileURLToPath(new URL('../../../docs/provided-tools.md', import.meta.url));
  const page = `<!-- Generated from the source. To regenerate it: npx vitest run --project node test/maps/tools/provided-tools --update -->

# Provided tools

A skill can list these tools in \`allowed-tools\` without a loader. An app's tool of the same name takes precedence. [Maps](maps.md) explains \`where\`, \`within\` and Esri's nested arguments. \`?\` marks an optional argument.

| Tool | Description | Arguments |
|---|---|---|
${(await Promise.all(providedTools.map(formatToolRow))).join('\n')}

## Skills of the provided agents

Within an agent, a request that contains a trigger selects its skill without a model call. If several triggers match, the longest is used.

| Agent | Skill | Tools | Triggers |
|---|---|---|---|
${(await Promise.all(Object.values(mapAgentOptions).map(formatSkillRows))).flat().join('\n')}
`;
  await expect(
    await format(page, { ...(await resolveConfig(path)), filepath: path }),
  ).toMatchFileSnapshot(path);
});
