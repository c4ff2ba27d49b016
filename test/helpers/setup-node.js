import { afterEach, vi } from 'vitest';
import { assertRepliesUsed } from './checked-scripted-model.js';

vi.mock('../../src/testing/scripted-model.ts', async (importOriginal) => {
  const original = await importOriginal();
  const { trackScripts } = await import('./checked-scripted-model.js');
  return { ...original, scriptedModel: trackScripts(original.scriptedModel) };
});

afterEach(assertRepliesUsed);
