import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { toLabelKey } from '../../components/internal/translations.js';
import labels from '../../components/warnings/warnings.labels.js';

it('every documented warning code has a label to translate', () => {
  const page = readFileSync(new URL('../../docs/errors.md', import.meta.url), 'utf8');
  const section = page.split('## Warning codes')[1].split('\n## ')[0];
  const codes = Array.from(section.matchAll(/^\| `([a-z-]+)`/gm), ([, code]) => code);
  expect(codes).toContain('geometry-repaired');
  expect(codes.filter((code) => !labels[toLabelKey('warning', code)])).toEqual([]);
});
