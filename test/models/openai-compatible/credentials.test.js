import { Assistant, configure, SkillAgent } from 'assistant-shell';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { createSkillLoader } from '../../helpers/map-app.js';
import { createDeltaEvent, doneEvent, formatSseEvents } from '../../helpers/http-chat.js';

const [firstUrl, secondUrl] = ['http://127.0.0.1:1/v1', 'http://127.0.0.1:2/v1'];
let requests;

async function fetch(url, { headers }) {
  requests.push([new URL(url).port, headers.get('authorization') ?? headers.get('api-key')]);
  return new Response(formatSseEvents([createDeltaEvent({ content: 'Hi.' }), doneEvent]));
}
const sendMessage = (settings) => new Assistant({ fetch, ...settings }).send('Hello');

beforeEach(() => void (requests = []));
afterEach(() => configure({ baseUrl: undefined, apiKey: undefined, headers: undefined }));

it.each([{ apiKey: 'key' }, { apiKey: async () => 'key' }, { headers: { 'api-key': 'key' } }])(
  'sends %j, configured without a baseUrl, to one origin only',
  async (credentials) => {
    configure(credentials);
    await sendMessage({ baseUrl: firstUrl });
    configure(credentials);
    const reply = await sendMessage({ baseUrl: secondUrl });
    await sendMessage({ baseUrl: `${firstUrl}/other-path` });

    expect(reply.errorCode).toBe('bad-settings');
    expect(requests.map(([port]) => port)).toEqual(['1', '1']);
    expect(requests[1][1]).toContain('key');
  },
);

it('does not send the configured key to a second origin for embeddings', async () => {
  configure({ apiKey: 'key' });
  await sendMessage({ baseUrl: firstUrl });
  const skillLoaders = Array.from({ length: 60 }, (_, index) => createSkillLoader(`job-${index}`));
  const agents = [new SkillAgent({ id: 'a', name: 'A', description: 'Works.', skillLoaders })];
  await sendMessage({ baseUrl: secondUrl, agents, embed: 'small' });
  expect(requests).toEqual([['1', 'Bearer key']]);
});

it('lets a second origin use its own key, or none', async () => {
  configure({ apiKey: 'key' });
  await sendMessage({ baseUrl: firstUrl });
  await sendMessage({ baseUrl: secondUrl, apiKey: 'other' });
  await sendMessage({ baseUrl: secondUrl, apiKey: '' });
  expect(requests).toEqual([
    ['1', 'Bearer key'],
    ['2', 'Bearer other'],
    ['2', null],
  ]);
});

it('moves the configured key to another origin only when both are configured together', async () => {
  configure({ baseUrl: firstUrl, apiKey: 'key' });
  await sendMessage();
  configure({ baseUrl: secondUrl });
  expect((await sendMessage()).errorCode).toBe('bad-settings');
  configure({ baseUrl: secondUrl, apiKey: 'key' });
  await sendMessage();
  expect(requests.map(([port]) => port)).toEqual(['1', '2']);
});
