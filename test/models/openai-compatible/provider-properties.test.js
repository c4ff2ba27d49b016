import { Assistant } from 'assistant-shell';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  createToolCallEvent,
  createDeltaEvent,
  doneEvent,
  formatSseEvents,
} from '../../helpers/http-chat.js';
import { createMapAgent } from '../../helpers/map-app.js';

const baseUrl = 'http://127.0.0.1/v1';

it('sends signed reasoning blocks back merged, however they were fragmented', async () => {
  const fragmentTexts = fc.array(fc.string(), { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(
    fc.array(fragmentTexts, { minLength: 1, maxLength: 4 }),
    fc.boolean(),
    async (blocks, hasIndexes) => {
      const createBlock = (index, fields) => ({
        type: 'reasoning.text',
        ...(hasIndexes && { index }),
        ...fields,
      });
      const fragments = blocks.flatMap((texts, index) => [
        ...texts.map((text) => createBlock(index, { text })),
        createBlock(index, { signature: `s${index}` }),
      ]);
      const replies = [
        [
          ...fragments.map((fragment) => createDeltaEvent({ reasoning_details: [fragment] })),
          createToolCallEvent({ id: 'a', name: 'list_layers', args: '{}' }),
        ],
        [createDeltaEvent({ content: 'Two.' })],
      ];
      let messages;
      const fetch = async (_, { body }) => {
        ({ messages } = JSON.parse(body));
        return new Response(formatSseEvents([...replies.shift(), doneEvent]));
      };
      await new Assistant({ baseUrl, fetch, agents: [createMapAgent().agent] }).send('Layers?');
      expect(messages[2].reasoning_details).toEqual(
        blocks.map((texts, index) =>
          createBlock(index, { text: texts.join(''), signature: `s${index}` }),
        ),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

it('reads the reason from any nesting of error wrappers, beside any other fields', async () => {
  const wrappers = [
    (inner) => ({ error: inner }),
    (inner) => ({ message: inner }),
    (inner) => ({ detail: [inner] }),
    (inner) => ({ metadata: { raw: JSON.stringify(inner) } }),
  ];
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...wrappers), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom('code', 'type', 'param', 'retryDelay'), fc.jsonValue()),
    async (selectedWrappers, fields) => {
      const innermost = { ...fields, message: 'The real cause.' };
      const body = selectedWrappers.reduce((inner, wrap) => wrap(inner), innermost);
      const fetch = async () => Response.json(body, { status: 400 });
      const reply = await new Assistant({ baseUrl, fetch }).send('Hello');
      expect(reply.errorCode).toBe('endpoint-failed');
      expect(reply.error).toContain('The real cause.');
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
