import { expect, it } from 'vitest';
import {
  createHttpChat,
  collectEvents,
  createDeltaEvent,
  doneEvent,
  createSseResponse,
} from '../../helpers/http-chat.js';

const createProse = (length) => 'The old park lies by the river. '.repeat(length / 32);
const countTokens = (value) => Math.ceil(JSON.stringify(value).length / 4);

/** An endpoint that answers "Wrong." whenever `countUsedTokens` is less than the full prompt. */
const createEndpoint = (countUsedTokens) => (request, response) => {
  const { messages } = request.body;
  const prompt_tokens = countUsedTokens(messages);
  const content = prompt_tokens < countTokens(messages) ? 'Wrong.' : 'Right.';
  createSseResponse(
    createDeltaEvent({ content }),
    { usage: { prompt_tokens } },
    doneEvent,
  )(request, response);
};

const truncateTokens = (keptCount) => (messages) =>
  countTokens(messages) > 4096 ? keptCount : countTokens(messages);

/** Ollama first drops the oldest messages, and keeps the system message and the last one. */
function dropMessages([system, ...messages]) {
  while (messages.length > 1 && countTokens([system, ...messages]) > 4096) messages.shift();
  return Math.min(4096, countTokens([system, ...messages]));
}

const strategies = [
  ['to its context window', truncateTokens(4096)],
  ['to half its context window', truncateTokens(2050)],
  ['by whole messages', dropMessages],
];

it.each(strategies)('shortens a history that the endpoint truncates %s', async (_, strategy) => {
  const { assistant, endpoint } = await createHttpChat(createEndpoint(strategy));
  const problems = collectEvents(assistant, 'problem');
  const history = Array.from({ length: 40 }, (_, index) => ({
    id: `m${index}`,
    role: index % 2 ? 'assistant' : 'user',
    content: createProse(3200),
  }));
  assistant.splice(0, 0, ...history);

  expect((await assistant.send('Where?')).content).toBe('Right.');
  expect((await assistant.send('And then?')).content).toBe('Right.');
  expect(endpoint.requests).toHaveLength(3);
  expect(problems.map(({ error }) => error.code)).toEqual(['context-overflow']);
});

it.each(strategies)('fails a message that the endpoint truncates %s', async (_, strategy) => {
  const { assistant } = await createHttpChat(createEndpoint(strategy));
  const reply = await assistant.send(createProse(17_600));
  expect(reply).toMatchObject({ status: 'failed', errorCode: 'context-overflow', content: '' });
  expect((await assistant.send('Where?')).content).toBe('Right.');
});

it('detects truncated numeric data, which takes more tokens per character, on Ollama', async () => {
  const usage = { system_fingerprint: 'fp_ollama', usage: { prompt_tokens: 2050 } };
  const { assistant } = await createHttpChat([
    createSseResponse(createDeltaEvent({ content: 'Wrong.' }), usage, doneEvent),
  ]);
  expect((await assistant.send('1,2,3,4,'.repeat(600))).errorCode).toBe('context-overflow');
});

it.each([
  ['an efficient tokenizer', 'international organizations '.repeat(2000), { prompt_tokens: 4100 }],
  ['repeated characters', '-'.repeat(40_000), { prompt_tokens: 2500 }],
  ['a gateway that estimates usage', '1,2,3,4,'.repeat(5000), { prompt_tokens: 10_000 }],
  ['a gateway that reports no usage', createProse(64_000), { prompt_tokens: 0 }],
  ['a placeholder count', createProse(64_000), { prompt_tokens: 10 }],
  [
    'a count that excludes cached tokens',
    createProse(64_000),
    { prompt_tokens: 3000, prompt_tokens_details: { cached_tokens: 13_000 } },
  ],
])('does not mistake %s for truncation', async (_, text, usage) => {
  const { assistant } = await createHttpChat([
    createSseResponse(createDeltaEvent({ content: 'Right.' }), { usage }, doneEvent),
  ]);
  expect((await assistant.send(text)).status).toBe('complete');
});
