import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { createEndpointModel } from '../../src/models/openai-compatible/endpoint-model.js';
import { readReply } from '../../src/models/read-reply.js';

/** Parses a recorded response that arrives in chunks of `chunkSize` bytes. */
async function replayExchange(api, { tools, status, type, body }, chunkSize) {
  const bytes = Buffer.from(body);
  function* generateChunks() {
    for (let offset = 0; offset < bytes.length; offset += chunkSize)
      yield bytes.subarray(offset, offset + chunkSize);
  }
  const fetch = async () =>
    new Response(ReadableStream.from(generateChunks()), {
      status,
      headers: { 'content-type': type },
    });
  const { text, calls, usage } = await readReply(
    createEndpointModel({ baseUrl: 'http://127.0.0.1/v1', api, fetch }),
    { system: '', messages: [], tools: tools?.map((name) => ({ name })) },
    { signal: new AbortController().signal, purpose: 'agent' },
  );
  return { text, calls: calls.map(({ name, args }) => ({ name, args })), usage };
}

const expectedFirstCalls = {
  'Which schools are within a 10-minute walk of Hospital Maciel?': {
    name: 'find_places_within',
    args: { kind: 'school', place: 'Hospital Maciel', minutes: 10, mode: 'walk' },
  },
  'Where is Teatro Solís?': { name: 'find_place', args: { name: 'Teatro Solís' } },
  'Driving directions from Hospital Maciel to Palacio Legislativo': {
    name: 'get_directions',
    args: { from: 'Hospital Maciel', to: 'Palacio Legislativo', mode: 'drive' },
  },
};

describe.each([
  ['llama-server', 'chat'],
  ['llama-server', 'responses'],
  ['ollama', 'chat'],
  ['ollama', 'responses'],
])('streams recorded from %s through %s', (server, api) => {
  const recording = readFileSync(new URL(`fixtures/${server}.json`, import.meta.url), 'utf8');
  const turns = JSON.parse(recording).turns.filter((turn) => turn.api === api);

  it.each(Object.entries(expectedFirstCalls))('yield the call for "%s"', async (question, call) => {
    const [first] = turns.find((turn) => turn.question === question).exchanges;
    expect(await replayExchange(api, first, 4096)).toMatchObject({ text: '', calls: [call] });
  });

  it('yield the text answer', async () => {
    const { text } = await replayExchange(api, turns[0].exchanges.at(-1), 4096);
    expect(text).toMatch(/^There is one school within a 10-minute walk of Hospital Maciel\./);
  });

  it('yield usage, and the same reply for any chunk size', async () => {
    for (const exchange of turns.flatMap((turn) => turn.exchanges)) {
      const expected = await replayExchange(api, exchange, exchange.body.length * 4);
      expect(expected.usage.inputTokens).toBeGreaterThan(0);
      expect(await replayExchange(api, exchange, 37)).toEqual(expected);
    }
  });
});
