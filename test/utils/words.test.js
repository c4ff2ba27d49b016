import { expect, it } from 'vitest';
import { createSlug, tokenizeWords } from '../../src/utils/words.js';

it('splits unspaced text into words, so 東京 is not found in 京都の東', () => {
  expect(tokenizeWords('東京の公園')).toEqual(['東京', 'の', '公園']);
  expect(tokenizeWords('京都の東')).toEqual(['京都', 'の', '東']);
});

it('keeps the stored spelling of an id', () => {
  expect(createSlug('Café 地図')).toBe('cafe-地-図');
});
