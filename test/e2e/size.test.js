import * as testing from 'assistant-shell/testing';
import { expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { measureFirstAnswerSize } from '../../bench/first-answer.js';

it('a page fetches at most 50 kB to be ready, and 140 kB for a first tool-calling answer', async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const { firstLoad, firstAnswer, toolRan } = await measureFirstAnswerSize(
    browser,
    'dist',
    testing,
  );

  expect(toolRan).toBe(true);
  expect.soft(firstLoad.kilobytes, JSON.stringify(firstLoad.files)).toBeLessThanOrEqual(50);
  expect.soft(firstAnswer.kilobytes, JSON.stringify(firstAnswer.files)).toBeLessThanOrEqual(140);
});
