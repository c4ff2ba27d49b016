import { Assistant } from 'assistant-shell';
import { says, scriptedModel, startMockEndpoint } from 'assistant-shell/testing';
import { expect, it, onTestFinished } from 'vitest';
import { traceLimits, getTrace } from '../../../components/observation-panel/trace.js';
import { createMapAgent } from '../../helpers/map-app.js';

it('records the request body without image data or the API key', async () => {
  const endpoint = await startMockEndpoint([says('OK')]);
  onTestFinished(endpoint.close);
  const { baseUrl } = endpoint;
  const agents = [createMapAgent().agent];
  const assistant = new Assistant({ baseUrl, model: 'any', apiKey: 'hush-hush', agents });
  const trace = getTrace(assistant);
  let body;
  assistant.subscribe((event) => event.type === 'model-sent' && (body = event.body));
  const data = 'A'.repeat(13_000_000);
  const attachments = [{ type: 'image', name: 'a', dataUrl: `data:image/png;base64,${data}` }];
  await assistant.send('Look', { attachments });

  const { details } = trace.turns[0].entries.find(({ kind }) => kind === 'model');
  expect(details.sent).toBe(body.split(data).join('… (13000000 characters)'));
  expect(JSON.stringify(trace.turns)).not.toContain('hush-hush');
});

it('stays within its limits in a long conversation, and keeps the details of the newest turn', async () => {
  const count = traceLimits.turns + 5;
  const model = scriptedModel(Array(count).fill(says('OK')));
  const assistant = new Assistant({ model, agents: [createMapAgent().agent] });
  const trace = getTrace(assistant);
  for (let turn = 0; turn < count; turn++)
    await assistant.send(`${turn} ${'word '.repeat(20_000)}`);

  const texts = trace.turns.flatMap(({ entries }) =>
    entries.flatMap(({ details = {} }) => Object.values(details)),
  );
  expect(trace.turns).toHaveLength(traceLimits.turns);
  expect(texts.join('').length).toBeLessThanOrEqual(traceLimits.chars);
  expect(trace.turns[0].entries.at(-1).details).toBeUndefined();
  expect(trace.turns.at(-1).entries.at(-1).details.request).toContain(`${count - 1} word`);
});
