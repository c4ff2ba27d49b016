import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findUngroundedTerms } from '../../src/evals/grounding.js';
import { answerContains, matchesValue } from '../../src/evals/matchers.js';

const sources = [
  'Cafés near the casino?',
  JSON.stringify({
    at: [7.4281, 43.7391],
    found: [
      { name: 'Café de Paris', metres: 1254.4 },
      { name: 'Häagen-Dazs', metres: 80 },
    ],
  }),
];

it.each([
  ['There are two: Cafe de Paris (1,254 m) and Häagen-Dazs. Both are near the Casino.', []],
  ['Hay dos. El Café de Paris está a 1,3 km, o 1.254 metros.', []],
  [
    '## Nearby Places\n1. **Café de Paris**\n   - **Distance:** 1.25 km\n9. Häagen-Dazs, at 43.74,7.43',
    [],
  ],
  ['| Name | Distance |\n|---|---|\n| Starbucks | 80 |', ['Starbucks']],
  ['Starbucks is closer. It is open. There is a casino. Nothing is far.', ['Starbucks']],
  ['No está lejos. Starbucks queda cerca.', ['Starbucks']],
  ['The elevation is -80 m.', ['-80']],
  ['I found five, within 300 m.', ['five', '300']],
  ['It is 1254.9 m or 8 m away.', ['1254.9', '8']],
  ['Go to Café de Rome.\n- Starbucks\n- Costa (80 m)', ['Rome', 'Starbucks', 'Costa']],
])('finds the ungrounded terms in %j', (answer, ungroundedTerms) => {
  expect(findUngroundedTerms(answer, sources)).toEqual(ungroundedTerms);
});

it('matches a number in any locale format, and no other number', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 1e9 }),
      fc.constantFrom('en', 'es', 'fr'),
      (cents, locale) => {
        const answer = `It is ${(cents / 100).toLocaleString(locale)} m.`;
        expect([
          answerContains(answer, cents / 100),
          answerContains(answer, cents / 100 + 1),
        ]).toEqual([true, false]);
      },
    ),
    { seed: 10 },
  );
});

it.each([
  ['There are 150.', 15, false],
  ['It is -5 °C.', 5, false],
  ['It is 5 °C.', -5, false],
  ['It is -5 °C.', -5, true],
  ['It is **−5** °C.', -5, true],
  ['It is minus five.', -5, true],
  ['The balance is -$1,250.', -1250, true],
  ['About 5 m', { about: -5 }, false],
  ['At -7.42,43.73', 43.73, true],
  ['At 7.42,-43.73', 43.73, false],
  ['It takes 5-10 minutes.', 10, true],
  ['Take the A-8.', 8, true],
  ['- 5 parks', 5, true],
  ['1. Parks', 1, false],
  ['About 1,260 m', { about: 1254, within: 10 }, true],
  ['The **CAFE** de Paris', 'café de Paris', true],
  ['Parking', 'park', false],
  ['Nothing found', { 'any-of': ['none', '/^nothing/i'] }, true],
])('answerContains(%j, %j) is %s', (answer, expected, result) => {
  expect(answerContains(answer, expected)).toBe(result);
});

it.each([
  [{ a: 'cafe' }, { a: 'Café', b: 1 }, true],
  [{ a: 5 }, { a: '5' }, false],
  [{ a: [1, 2] }, { a: [1, 2, 3] }, false],
  [{ a: null }, {}, true],
  [{ a: '/./' }, {}, false],
  [{ a: { about: 100 } }, { a: 104 }, true],
])('matchesValue(%j, %j) is %s', (expected, actual, result) => {
  expect(matchesValue(expected, actual)).toBe(result);
});

it.each([
  ['It changed by -5.', []],
  ['It fell by 5.', []],
])('accepts %j for a negative source number', (answer, ungroundedTerms) => {
  expect(findUngroundedTerms(answer, [{ change: -5 }])).toEqual(ungroundedTerms);
});
