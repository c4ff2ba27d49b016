// `assistant-shell/testing` resolves to this module in the browser tests.
import * as testing from '../../src/testing/index.ts';
import { assertRepliesUsed, trackScripts } from './checked-scripted-model.js';

export * from '../../src/testing/index.ts';
export const scriptedModel = trackScripts(testing.scriptedModel);

afterEach(assertRepliesUsed);
