import { expect, it, vi } from 'vitest';
import { createHttpChat, createErrorResponse } from '../../helpers/http-chat.js';

vi.mock('../../../src/models/openai-compatible/recovery.js', () =>
  Promise.reject(new TypeError('Failed to fetch')),
);
vi.mock('../../../src/agents/history-recovery.js', () =>
  Promise.reject(new TypeError('Failed to fetch')),
);

it.each([
  [401, 'endpoint-failed', 'unauthorized'],
  [429, 'rate-limited', undefined],
])('reports status %i when the recovery code cannot load', async (status, code, subcode) => {
  const { assistant } = await createHttpChat([
    createErrorResponse(status, { message: 'The real cause.' }),
  ]);
  const { error, errorCode, errorSubcode } = await assistant.send('Hello');
  expect([errorCode, errorSubcode]).toEqual([code, subcode]);
  expect(error).toContain('The real cause.');
});
