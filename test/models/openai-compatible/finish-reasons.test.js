import { Assistant, SkillAgent } from 'assistant-shell';
import { says } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { createSkillLoader } from '../../helpers/map-app.js';
import {
  createHttpChat,
  createDeltaEvent,
  doneEvent,
  formatSseEvents,
  createFinishEvent,
  createSseResponse,
} from '../../helpers/http-chat.js';

const baseUrl = 'http://127.0.0.1/v1';
const greeting = createDeltaEvent({ content: 'Hi.' });
const getReplyForBody = (body, { status, ...settings } = {}) => {
  const fetch = async () => new Response(body, { status });
  return new Assistant({ baseUrl, fetch, ...settings }).send('Hello');
};

it.each([
  ['model_length', 'length limit'],
  ['MAX_TOKENS', 'length limit'],
  ['SAFETY', 'content filter'],
  ['abort', '(abort)'],
  ['insufficient_system_resource', '(insufficient_system_resource)'],
])('an answer that finishes with %s is incomplete', async (reason, cause) => {
  const reply = await getReplyForBody(
    formatSseEvents([greeting, createFinishEvent(reason), doneEvent]),
  );
  expect(reply).toMatchObject({ content: 'Hi.', errorCode: 'cut-short' });
  expect(reply.error).toContain(cause);
});

it.each([
  ['an unknown finish reason', formatSseEvents([greeting, createFinishEvent('eos')])],
  [
    'a ping with plain data',
    `event: ping\ndata: alive\n\n${formatSseEvents([greeting, doneEvent])}`,
  ],
  ['no blank line after [DONE]', formatSseEvents([greeting, doneEvent]).trimEnd()],
  [
    'no blank line after its finish reason',
    formatSseEvents([greeting, createFinishEvent('stop')]).trimEnd(),
  ],
  ['CR line endings', formatSseEvents([greeting, doneEvent]).replaceAll('\n', '\r')],
])('a stream with %s is complete', async (_, body) => {
  expect(await getReplyForBody(body)).toMatchObject({ content: 'Hi.', status: 'complete' });
});

it('a stream that ends inside an event is incomplete', async () => {
  expect(
    (await getReplyForBody(formatSseEvents([greeting, greeting]).slice(0, -9))).errorCode,
  ).toBe('cut-short');
});

it('an apiKey function that never resolves fails the turn after idleTimeoutMs', async () => {
  const reply = await getReplyForBody('', {
    apiKey: () => new Promise(() => {}),
    idleTimeoutMs: 20,
  });
  expect(reply).toMatchObject({
    errorCode: 'endpoint-failed',
    error: expect.stringMatching(/apiKey.* 20 ms/),
  });
});

it('a 404 names the URL, and suggests /v1 if it has no version', async () => {
  const { error } = await getReplyForBody('Not found', {
    status: 404,
    baseUrl: 'http://127.0.0.1',
  });
  expect(error).toContain(
    'Not found. The request URL was http://127.0.0.1/chat/completions. A base-url usually ends in /v1.',
  );
  expect((await getReplyForBody('Not found', { status: 404 })).error).not.toContain('usually');
});

it('an inline call of an unknown tool returns an error to the model, and is not displayed', async () => {
  const content = '<tool_call>{"name":"fly_to","arguments":{}}</tool_call>';
  const { assistant, getToolResults } = await createHttpChat([
    createSseResponse(createDeltaEvent({ content }), doneEvent),
    says('No.'),
  ]);
  expect((await assistant.send('Fly')).content).toBe('No.');
  expect(getToolResults()[0]).toContain('Unknown tool "fly_to"');
});

it('a named embedding model receives each skill once', async () => {
  const embedded = [];
  const fetch = async (url, { body }) => {
    if (!url.endsWith('/embeddings')) return new Response(formatSseEvents([greeting, doneEvent]));
    const { input } = JSON.parse(body);
    embedded.push(...input);
    return Response.json({ data: input.map((_, index) => ({ index, embedding: [1, 1] })) });
  };
  const skillLoaders = Array.from({ length: 60 }, (_, index) => createSkillLoader(`job-${index}`));
  const agents = [new SkillAgent({ id: 'a', name: 'A', description: 'Works.', skillLoaders })];
  const assistant = new Assistant({ baseUrl, fetch, agents, embed: 'small' });
  await assistant.send('One');
  await assistant.send('Two');
  expect(embedded).toContain('Two');
  expect(embedded.filter((text) => text.includes('job-59'))).toHaveLength(1);
});
