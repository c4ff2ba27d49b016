import { AIMessage, HumanMessage, SystemMessage, ToolMessage } from '@langchain/core/messages';
import {
  Assistant,
  configure,
  cosineSimilarity,
  FunctionAgent,
  getEmbeddings,
  invokeStructuredPrompt,
  invokeTextPrompt,
} from 'assistant-shell';
import { says, scriptedModel, startMockEndpoint } from 'assistant-shell/testing';
import fc from 'fast-check';
import { afterEach, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { pageAssistants } from '../../../src/assistant/page-assistants.js';

afterEach(() => {
  configure({ model: undefined, baseUrl: undefined, embed: undefined, models: undefined });
  pageAssistants.clear();
});

it('fills the template and calls the model of the requested tier', async () => {
  const fast = scriptedModel([says('Hei')]);
  configure({ model: scriptedModel(), models: { fast } });
  const text = await invokeTextPrompt({
    promptText: 'Answer in {language}.',
    inputVariables: { language: 'Norwegian' },
    messages: [new SystemMessage('Be brief.'), new HumanMessage([{ type: 'text', text: 'Hi' }])],
    modelTier: 'fast',
    temperature: 0,
  });
  expect(text).toBe('Hei');
  expect(fast.requests[0]).toEqual({
    system: 'Answer in Norwegian.\n\nBe brief.',
    messages: [{ role: 'user', content: 'Hi' }],
    temperature: 0,
  });
});

it('normalizes any message history into one that a strict endpoint accepts', async () => {
  const endpoint = await startMockEndpoint(() => says('OK'));
  onTestFinished(endpoint.close);
  configure({ baseUrl: endpoint.baseUrl, model: 'any' });
  const id = fc.constantFrom('a', 'b');
  const message = fc.oneof(
    fc.constantFrom(new HumanMessage('q'), new AIMessage('a'), new AIMessage(''), 'plain', {
      role: 'assistant',
      content: 'a',
    }),
    fc.array(id, { minLength: 1, maxLength: 2 }).map(
      (ids) =>
        new AIMessage({
          content: '',
          tool_calls: ids.map((id) => ({ id, name: 't', args: {} })),
        }),
    ),
    id.map((tool_call_id) => new ToolMessage({ content: 'r', tool_call_id })),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(message, { maxLength: 7 }), async (messages) => {
      expect(await invokeTextPrompt({ promptText: 'Help.', messages })).toBe('OK');
    }),
    { seed: 1, numRuns: 80 },
  );
});

it('retries an invalid structured reply once', async () => {
  const model = scriptedModel([
    says('{"n":"x"}'),
    says('```json\n{"n":2}\n```'),
    says('no'),
    says('no'),
  ]);
  configure({ model });
  const options = { promptText: 'Count.', messages: ['Two'], schema: z.object({ n: z.number() }) };
  expect(await invokeStructuredPrompt(options)).toEqual({ n: 2 });
  expect(model.requests[1].messages.at(-1).content).toMatch(/n: .*number/);
  await expect(invokeStructuredPrompt(options)).rejects.toMatchObject({ code: 'endpoint-failed' });
});

it("uses the busy assistant's model without config, and rejects an ambiguous choice", async () => {
  const invokePrompt = () => invokeTextPrompt({ promptText: 'Hi' });
  const [first, second] = ['First', 'Second'].map(
    (name) =>
      new Assistant({
        model: scriptedModel([says(name)]),
        agents: [new FunctionAgent({ name, execute: invokePrompt })],
      }),
  );
  pageAssistants.add(first).add(second);
  expect((await second.send('Go')).content).toBe('Second');
  await expect(invokePrompt()).rejects.toMatchObject({ code: 'bad-settings' });
  pageAssistants.delete(second);
  expect(await invokePrompt()).toBe('First');
});

it('uses the embed setting, and rejects if it is missing', async () => {
  await expect(getEmbeddings(['a'])).rejects.toMatchObject({ code: 'bad-settings' });
  configure({ embed: async (texts) => texts.map((text) => [text.length, 0]) });
  expect(cosineSimilarity(...(await getEmbeddings(['a', 'abc'])))).toBe(1);
});
