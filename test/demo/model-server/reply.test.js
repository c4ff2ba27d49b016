import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { generateReply } from '../../../demo/model-server/chat/reply.js';
import { parseRequest } from '../../../demo/model-server/chat/request.js';
import { createMockEngine } from './mock-engine.js';
import { listLayers, createUserMessage, zoomTo } from '../../helpers/model-server.js';

const smol = { name: 'SmolLM2-1.7B-Instruct' };
const tools = [zoomTo, listLayers];
const oslo = { name: 'zoom_to', arguments: '{"place":"Oslo"}' };
const osloJson = '{"name": "zoom_to", "arguments": {"place": "Oslo"}}';
const afterCall = (result) => [
  createUserMessage('Go to Oslo'),
  { role: 'assistant', content: null, tool_calls: [{ function: oslo }] },
  { role: 'tool', content: result },
];

/** Runs a request on an engine that writes each of `script` in turn. */
async function run(body, script, options) {
  const remainingReplies = [...script];
  const engine = createMockEngine(() => remainingReplies.shift(), options);
  const request = parseRequest({ messages: [createUserMessage('Go to Oslo')], ...body });
  const result = { text: '', calls: [], generations: engine.generations };
  for await (const event of generateReply(request, engine, new AbortController().signal)) {
    if (event.type === 'text') result.text += event.text;
    else if (event.type === 'call') result.calls.push(event.call);
    else result.reason = event.reason;
  }
  expect(remainingReplies).toEqual([]);
  return result;
}

it('shows only the named tool, and starts its call for the model', async () => {
  const { calls, generations } = await run({ tools, tool_choice: zoomTo }, [' {"place":"Oslo"}}']);
  expect(calls).toEqual([oslo]);
  expect(generations[0].prefill).toBe('<tool_call>\n{"name": "zoom_to", "arguments":');
  expect(generations[0].turns[0].text).toContain('"zoom_to"');
  expect(generations[0].turns[0].text).not.toContain('list_layers');
});

it('shows no tools when tool_choice is none', async () => {
  const { generations } = await run({ tools, tool_choice: 'none' }, ['No.']);
  expect(generations[0].turns).toEqual([{ role: 'user', text: 'Go to Oslo' }]);
});

it('separates text from calls at any token boundary, and deduplicates calls', async () => {
  const word = fc.constantFrom('a < b', '<tool', '<', 'Going.', ' ñ', '\n');
  const written = `\n${osloJson}\n</tool_call>\n<tool_call>\n${osloJson}\n</tool_call>`;
  await fc.assert(
    fc.asyncProperty(fc.array(word), fc.integer({ min: 1, max: 20 }), async (words, size) => {
      const text = `So ${words.join('')}`;
      expect(await run({ tools }, [text], { size })).toMatchObject({ text, reason: 'stop' });
      expect(await run({ tools }, [`${text}<tool_call>\n{"na`, written], { size })).toMatchObject({
        text,
        calls: [oslo],
        reason: 'tool_calls',
      });
    }),
    { seed: 1 },
  );
});

it('gives Qwen its calls and their results as it was trained', async () => {
  const { generations } = await run({ tools, messages: afterCall('Zoomed.') }, ['Done.']);
  expect(generations[0].turns.slice(2).map(({ text }) => text)).toEqual([
    '<tool_call>\n{"name": "zoom_to", "arguments": {"place":"Oslo"}}\n</tool_call>',
    '<tool_response>\nZoomed.\n</tool_response>',
  ]);
});

it('takes null for an optional argument as leaving it out, unless null is a value of it', async () => {
  const properties = { near: { type: 'string' }, colour: { type: ['string', 'null'] } };
  const tool = { function: { name: 'find', parameters: { type: 'object', properties } } };
  const written = ' {"near": null, "colour": null}}';
  const { calls } = await run({ tools: [tool], tool_choice: tool }, [written]);
  expect(calls).toEqual([{ name: 'find', arguments: '{"colour":null}' }]);
});

it('never emits a truncated call', async () => {
  const body = { tools, tool_choice: zoomTo, max_tokens: 2 };
  expect(await run(body, [' {"place":"Oslo"}}'])).toMatchObject({ calls: [], reason: 'length' });
});

it('stops a repeating answer with reason "length"', async () => {
  const { text, reason } = await run({}, ['It is near the port. '.repeat(100)]);
  expect([text.length < 300, reason]).toEqual([true, 'length']);
});

it('constrains a JSON reply, and shows the schema unless the prompt speaks of JSON', async () => {
  const response_format = { type: 'json_schema', json_schema: { schema: { enum: ['a'] } } };
  const [bare] = (await run({ response_format }, ['"a"'])).generations;
  expect(bare.grammar).toContain(String.raw`"\"a\""`);
  expect(bare.turns[0].text).toContain('{"enum":["a"]}');

  const messages = [{ role: 'system', content: 'Reply with JSON.' }, createUserMessage('Which?')];
  const [withJsonPrompt] = (await run({ response_format, messages }, ['"a"'])).generations;
  expect(withJsonPrompt.turns[0].text).toBe('Reply with JSON.');
});

describe('SmolLM2', () => {
  it('writes its calls as a list', async () => {
    const { calls } = await run({ tools }, ['<tool_call>[', `[${osloJson}]</tool_call>`], smol);
    expect(calls).toEqual([oslo]);
  });

  it.each([
    ['an empty list', ['<tool_call>[', '[]</tool_call>']],
    ['a refusal', ['The given question lacks the parameters.']],
  ])('answers with no tools shown after %s', async (_, script) => {
    const { text, generations } = await run({ tools }, [...script, 'Hello.'], smol);
    expect(text).toBe('Hello.');
    expect(generations.at(-1).turns).toEqual([{ role: 'user', text: 'Go to Oslo' }]);
  });

  it('sees an earlier answer as its call, when that tool is on offer', async () => {
    const messages = [
      ...afterCall('Zoomed.'),
      { role: 'assistant', content: 'Done.' },
      createUserMessage('Rio'),
    ];
    const getEarlierTurn = async (tool) =>
      (await run({ tools, messages, tool_choice: tool }, [' {}}'], smol)).generations[0].turns[2];
    expect((await getEarlierTurn(zoomTo)).text).toMatch(/^<tool_call>.*Oslo.*<\/tool_call>$/);
    expect((await getEarlierTurn(listLayers)).text).toBe('Done.');
  });

  it('receives no context or resource id, and is instructed to report a failure', async () => {
    const getAnswerPrompt = async (result) => {
      const question = createUserMessage(
        'Reference data:\n<context>\nzoom 3\n</context>\n\nGo to Oslo',
      );
      const messages = afterCall(result).with(0, question);
      return (await run({ tools, messages }, ['OK.'], smol)).generations[0].turns[0].text;
    };
    expect(await getAnswerPrompt('Zoomed.\nShared resource point-1: Oslo')).not.toMatch(
      /zoom 3|point-1/,
    );
    expect(await getAnswerPrompt('Error: No such place.')).toContain('It was not done');
  });

  it('answers from a result, unless the result points to another tool', async () => {
    const answered = await run({ tools, messages: afterCall('zoom_to: done.') }, ['Done.'], smol);
    expect(answered.generations[0].turns).toEqual([
      { role: 'user', text: expect.stringMatching(/^Go to Oslo.*zoom_to: done.*plain words/s) },
    ]);

    const script = ['<tool_call>', '[{"name": "list_layers", "arguments": {}}]</tool_call>'];
    const chained = await run(
      { tools, messages: afterCall('Call list_layers first.') },
      script,
      smol,
    );
    expect(chained.calls).toEqual([{ name: 'list_layers', arguments: '{}' }]);
  });
});

it.each([
  [{ messages: [] }, /^messages/],
  [{ messages: [createUserMessage([{ type: 'image_url' }])] }, /not images/],
  [{ tools: [listLayers], tool_choice: zoomTo }, /requires zoom_to/],
  [{ stop: ['\n'] }, /no stop sequences/],
])('rejects %j and names the cause', async (body, cause) => {
  await expect(run(body, [])).rejects.toThrow(cause);
});
