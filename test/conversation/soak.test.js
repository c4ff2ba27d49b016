import { Assistant } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createMemoryStorage } from '../helpers/memory-storage.js';
import {
  createToolCallEvent,
  createHttpChat,
  createDeltaEvent,
  createFinishEvent,
  createErrorResponse,
  createSseResponse,
} from '../helpers/http-chat.js';

const partialDelta = createDeltaEvent({ content: 'Half of' });
const failingReplies = [
  createErrorResponse(400, { message: 'Invalid request.' }),
  createErrorResponse(429, { message: 'Slow down.' }, { 'retry-after': '0' }),
  createErrorResponse(503, { message: 'Busy.' }, { 'retry-after': '0' }),
  createErrorResponse(429, { message: 'Tomorrow.' }, { 'retry-after': '86400' }),
  createSseResponse(partialDelta),
  createSseResponse(partialDelta, { error: { message: 'Upstream is full.' } }),
  createSseResponse(partialDelta, createFinishEvent('length')),
  createSseResponse(createToolCallEvent({ index: 0, id: 'a', name: 'zoom_to', args: '{"pla' })),
  createSseResponse(createFinishEvent('stop')),
  (_, response) => void response.destroy(),
  (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>App'),
];

it('loses no message and repeats no tool in 1,000 turns, with a tenth of the requests failing', async () => {
  const randomIndexes = fc.sample(fc.noBias(fc.nat(failingReplies.length * 10 - 1)), {
    seed: 1,
    numRuns: 3000,
  });
  let failureCount = 0;
  const model = (request, response) => {
    const failingReply = failingReplies[randomIndexes.pop()];
    if (failingReply) {
      failureCount++;
      return failingReply(request, response);
    }
    const { messages } = request.body;
    const [place] = /\d+$/.exec(messages.findLast(({ role }) => role === 'user').content);
    return messages.at(-1).role === 'tool'
      ? says(`Answer ${place}`)
      : callsTool('zoom_to', { place });
  };
  const storage = createMemoryStorage();
  const { assistant, endpoint, executedTools } = await createHttpChat(model, {
    storage,
    contextTokens: 500,
  });

  const turns = Array.from({ length: 1000 }, (_, turn) => turn);
  for (const turn of turns) {
    let reply = await assistant.send(`Question ${turn}`);
    while (reply.error) reply = await assistant.retry();
  }

  const reloaded = new Assistant({ storage });
  await reloaded.idle();
  const expected = turns.flatMap((turn) => [`Question ${turn}`, `Answer ${turn}`]);
  for (const { messages } of [assistant, reloaded])
    expect(messages.map(({ content }) => content)).toEqual(expected);
  expect(executedTools).toEqual(turns.map((turn) => `zoom_to ${turn}`));
  expect(failureCount / endpoint.requests.length).toBeCloseTo(0.1, 1);
}, 300_000);
