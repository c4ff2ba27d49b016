import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import {
  PromptCache,
  getCommonPrefixLength,
} from '../../../demo/model-server/local/prompt-cache.js';

/** Returns a function that evaluates a prompt and resolves to its cached token count. */
function createPromptEvaluator({ maxBytes, write = writeFileSync } = {}) {
  let tokens = [];
  const sequence = {
    getTokens: () => tokens,
    save: async (path) => (write(path, JSON.stringify(tokens)), tokens.length),
    load: async (path) => void (tokens = JSON.parse(readFileSync(path, 'utf8'))),
  };
  const cache = new PromptCache(sequence, maxBytes);
  onTestFinished(() => cache.dispose());
  return async (kind, end = 0) => {
    const prompt = [...Array(100).fill(kind), end];
    await cache.prepare(String(kind), prompt);
    const cachedTokenCount = getCommonPrefixLength(tokens, prompt);
    tokens = prompt;
    return cachedTokenCount;
  };
}

it('caches the prefix of each kind of prompt', async () => {
  const read = createPromptEvaluator();
  expect([await read(1), await read(2), await read(3)]).toEqual([0, 0, 0]);
  expect([await read(1, 9), await read(2, 9), await read(3, 9)]).toEqual([100, 100, 100]);
});

it('evicts the least recently used kind when full', async () => {
  const read = createPromptEvaluator({ maxBytes: 350 });
  for (const kind of [1, 2, 3, 4]) await read(kind);
  expect([await read(2), await read(1)]).toEqual([101, 0]);
});

it('continues uncached when the disk is full', async () => {
  const read = createPromptEvaluator({ write: () => expect.fail('ENOSPC') });
  expect([await read(1), await read(2), await read(1)]).toEqual([0, 0, 0]);
});
