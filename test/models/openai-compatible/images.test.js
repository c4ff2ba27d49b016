import { exportConversation, importConversation } from 'assistant-shell';
import { routesTo, says } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { createMapAgent } from '../../helpers/map-app.js';
import {
  createHttpChat,
  collectEvents,
  createDeltaEvent,
  createErrorResponse,
  createSseResponse,
} from '../../helpers/http-chat.js';

const attachments = [{ type: 'image', name: 'a.png', dataUrl: 'data:image/png;base64,AAAA' }];
const hasImage = (body) => JSON.stringify(body).includes('base64,AAAA');

/** An endpoint on which only the model `vision` accepts images. */
const createTextOnlyEndpoint = (status, message) => (request, response) =>
  hasImage(request.body) && request.body.model !== 'vision'
    ? createErrorResponse(status, { message }, { 'retry-after': 0 })(request, response)
    : says('Fine.');

it.each([
  ['a cut stream', createSseResponse(createDeltaEvent({ content: 'It is' }))],
  ['status 503', createErrorResponse(503, {}, { 'x-should-retry': 'false' })],
  ['status 429', createErrorResponse(429, {}, { 'retry-after': 86_400 })],
  ['status 401', createErrorResponse(401, {})],
  ['an unrelated status 400', createErrorResponse(400, { message: 'Unknown model.' })],
])('sends an image again after %s', async (_, failure) => {
  const { assistant, getRequestBody } = await createHttpChat([failure, says('A park.')]);
  expect((await assistant.send('What is this?', { attachments })).status).toBe('failed');
  await assistant.send('go on');
  expect(hasImage(getRequestBody())).toBe(true);
});

it.each([
  [400, 'unknown variant `image_url`, expected `text`'],
  [404, 'No endpoints found that support image input'],
  [500, 'image input is not supported'],
])('omits an image rejected with %i "%s", for that model only', async (status, message) => {
  const { assistant, endpoint, getRequestBody } = await createHttpChat(
    createTextOnlyEndpoint(status, message),
  );
  const reply = await assistant.send('What is this?', { attachments });
  expect(reply).toMatchObject({ errorCode: 'endpoint-failed', errorSubcode: 'image-rejected' });

  const requestCount = endpoint.requests.length;
  expect((await assistant.send('Hello')).content).toBe('Fine.');
  expect(endpoint.requests).toHaveLength(requestCount + 1);
  expect(getRequestBody().messages[1].content).toContain('a.png');

  assistant.update({ model: 'vision' });
  await assistant.send('And now?');
  expect(hasImage(getRequestBody())).toBe(true);
});

it.each(['Images are not supported.', 'messages[1].content must be a string'])(
  'continues a restored conversation on a text-only model that answers "%s", and reports it',
  async (message) => {
    const { assistant } = await createHttpChat(createTextOnlyEndpoint(400, message), {
      model: 'vision',
    });
    const problems = collectEvents(assistant, 'problem');
    await assistant.send('What is this?', { attachments });
    assistant.open(importConversation(exportConversation(assistant.conversation)));
    assistant.update({ model: 'text' });

    expect((await assistant.send('Hello')).content).toBe('Fine.');
    expect(problems.map(({ error }) => error.subcode)).toEqual(['image-rejected']);
  },
);

it('keeps sending an image that a Retry got accepted', async () => {
  const { assistant, getRequestBody } = await createHttpChat([
    createErrorResponse(400, { message: 'Could not process image.' }),
    says('A park.'),
    says('Large.'),
  ]);
  await assistant.send('What is this?', { attachments });
  await assistant.retry();
  await assistant.send('And its size?');
  expect(hasImage(getRequestBody())).toBe(true);
});

it("gives the router an image's name, and the agent the image", async () => {
  const turn = [routesTo('maps'), says('A park.')];
  const { assistant, endpoint, getRequestBody } = await createHttpChat([...turn, ...turn]);
  assistant.register(createMapAgent({ id: 'other' }).agent);
  await assistant.send('What is this?', { attachments });
  await assistant.send('And its size?');
  expect(endpoint.requests.map(({ body }) => hasImage(body))).toEqual([false, true, false, true]);
  expect(getRequestBody(0).messages.at(-1).content).toContain('a.png');
});
