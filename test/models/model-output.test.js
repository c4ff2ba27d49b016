import { Assistant } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { describe, expect, it } from 'vitest';
import { createMapAgent, createSkillLoader } from '../helpers/map-app.js';
import {
  createHttpChat,
  collectEvents,
  createDeltaEvent,
  doneEvent,
  createErrorResponse,
  createSseResponse,
} from '../helpers/http-chat.js';

it.each([
  '[{"name":"list_layers","description":"Lists the layers."}]',
  '[{"name":"list_layers"},{"name":"zoom_to"}]',
  '{"name":"list_layers"}',
  '{"name":"list_layers","description":"Lists the layers.","parameters":{}}',
  '{"name":"list_layers","parameters":{"type":"object","properties":{}}}',
  '{"name":"list_layers","parameters":{"type":"object"}}',
  '{"name":"zoom_to","arguments":["place"]}',
  '{"name":"list_layers","arguments":"none"}',
])('displays JSON that describes a tool, and runs nothing: %s', async (text) => {
  const { assistant, executedTools } = await createHttpChat([says(text)]);
  expect((await assistant.send('Which tools are there?')).content).toBe(text);
  expect(executedTools).toEqual([]);
});

it.each([
  '{"name":"zoom_to","parameters":{"place":"Accra"}}',
  '{"type":"function","name":"zoom_to","parameters":{"place":"Accra"}}',
  '[{"name":"zoom_to","arguments":"{\\"place\\":\\"Accra\\"}","id":"a"}]',
])('runs a call written as %s', async (text) => {
  const { assistant, executedTools } = await createHttpChat([says(text), says('There.')]);
  await assistant.send('Accra');
  expect(executedTools).toEqual(['zoom_to Accra']);
});

describe('a closing think tag', () => {
  it.each([
    'Close the tag with </think> and continue.',
    'Close the tag with </think>',
    'Close it with </think>\nThen answer.',
    'The tag is "</think>".',
    'The tag (</think>) ends it, and so does **</think>**.',
    'The closing tag is:\n\n</think>\n\nIt ends the block.',
    'There are two tags. </think> is the second.',
    '</think> ends the block.',
    '<think> starts the block.',
    '请用</think>结束。',
  ])('stays in an answer that mentions it: %j', async (text) => {
    const { assistant } = await createHttpChat([says(text, 3)]);
    expect((await assistant.send('How?')).content).toBe(text);
  });

  it.each([
    'Check the grid.\n</think>\n\nGo north.',
    'Check the grid.</think>Go north.',
    'Check the grid. </think> Go north.',
    '先看网格。</think>Go north.',
    '</think>\n\nGo north.',
    'I must write </think> now.\n</think>\n\nGo north.',
    '<think> check the grid </think> Go north.',
  ])('ends the reasoning in %j', async (text) => {
    const { assistant } = await createHttpChat([says(text, 3)]);
    expect((await assistant.send('Way?')).content).toBe('Go north.');
  });

  it('stays in the answer when the endpoint sent the reasoning separately', async () => {
    const content = 'Like this\n</think>\nand so on.';
    const { assistant } = await createHttpChat([
      createSseResponse(
        createDeltaEvent({ reasoning_content: 'Show it.' }),
        createDeltaEvent({ content }),
        doneEvent,
      ),
    ]);
    expect((await assistant.send('How?')).content).toBe(content);
  });
});

describe('tool-choice: required', () => {
  const agent = {
    skillLoaders: [
      createSkillLoader('count', 'list_layers', 'tool-choice: required'),
      createSkillLoader('zoom', 'zoom_to'),
    ],
  };
  const toolChoiceError = createErrorResponse(400, { message: 'tool_choice is not supported.' });
  const toolTurn = [callsTool('list_layers'), says('Two.')];

  it('retries once after a text reply, which is not displayed', async () => {
    const { assistant, executedTools } = await createHttpChat(
      [says('There are 99.'), ...toolTurn],
      {
        agent,
      },
    );
    const deltas = collectEvents(assistant, 'text-delta');
    expect((await assistant.send('/count layers')).content).toBe('Two.');
    expect(deltas.map(({ text }) => text)).toEqual(['Two.']);
    expect(executedTools).toEqual(['list_layers']);
  });

  it('fails after a second text reply', async () => {
    const { assistant, endpoint } = await createHttpChat(() => says('There are 99.'), { agent });
    const reply = await assistant.send('/count layers');
    expect(reply).toMatchObject({ status: 'failed', errorCode: 'endpoint-failed' });
    expect(reply.content).toBeFalsy();
    expect(endpoint.requests).toHaveLength(2);
  });

  it('retries when the endpoint itself rejects the text reply', async () => {
    const rejection = createErrorResponse(400, {
      code: 'tool_use_failed',
      message: 'Tool choice is required, but model did not call a tool',
      failed_generation: 'There are 99.',
    });
    const { assistant, executedTools } = await createHttpChat([rejection, ...toolTurn], { agent });
    expect((await assistant.send('/count layers')).content).toBe('Two.');
    expect(executedTools).toEqual(['list_layers']);
  });

  it('reports a rejected tool_choice, and omits it for that assistant only', async () => {
    const { assistant, endpoint, getRequestBody } = await createHttpChat(
      [toolChoiceError, ...toolTurn, ...toolTurn, ...toolTurn],
      { agent },
    );
    const problems = collectEvents(assistant, 'problem');
    await assistant.send('/count layers');
    assistant.update({ contextTokens: 8000 });
    await assistant.send('/count again');
    expect(getRequestBody(-2).tool_choice).toBeUndefined();
    expect(problems.map(({ error }) => error.code)).toEqual(['bad-settings']);

    const agents = [createMapAgent(agent).agent];
    await new Assistant({ baseUrl: endpoint.baseUrl, model: 'test', agents }).send('/count all');
    expect(getRequestBody(-2).tool_choice).toBeDefined();
  });

  it('sends tool_choice again when omitting it did not help', async () => {
    const { assistant, getRequestBody } = await createHttpChat(
      [toolChoiceError, toolChoiceError, ...toolTurn],
      { agent },
    );
    expect((await assistant.send('/count layers')).status).toBe('failed');
    await assistant.retry();
    expect(getRequestBody(-2).tool_choice).toBeDefined();
  });
});
