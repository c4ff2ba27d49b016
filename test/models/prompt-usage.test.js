import fc from 'fast-check';
import { expect, it } from 'vitest';
import { checkPromptUsage } from '../../src/models/prompt-truncation.js';
import { mayBeTruncated } from '../../src/models/prompt-usage.js';

it('never skips the truncation check for a request that would fail it', () => {
  const text = fc
    .tuple(fc.constantFrom('the old park ', '1,2,', '東京', '-', 'a b '), fc.nat(4000))
    .map(([unit, count]) => unit.repeat(count));
  const usage = fc.record({
    inputTokens: fc.oneof(fc.nat(12_000), fc.constantFrom(2048, 2050, 4096)),
    isExact: fc.boolean(),
  });
  let truncatedCount = 0;
  const property = fc.property(text, text, usage, (system, content, promptUsage) => {
    const request = { system, messages: [{ role: 'user', content }] };
    try {
      checkPromptUsage(request, promptUsage);
    } catch (error) {
      truncatedCount++;
      expect(error.code).toBe('context-overflow');
      expect(mayBeTruncated(request, promptUsage)).toBe(true);
    }
  });

  fc.assert(property, { seed: 1, numRuns: 300 });
  expect(truncatedCount).toBeGreaterThan(30);
});
