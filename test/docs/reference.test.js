import { readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { createLimitsPage } from '../../scripts/generate-limits.js';

const readSources = (directory, pattern) =>
  ts.sys
    .readDirectory(directory, undefined, undefined, [pattern])
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');

const listCaptures = (text, pattern) => [...text.matchAll(pattern)].map(([, capture]) => capture);

/** Returns the members of the string union `typeName`, which an `errors.ts` declares. */
function listUnionMembers(typeName) {
  const source = readSources('src', '**/errors.ts');
  const { statements } = ts.createSourceFile('errors.ts', source, ts.ScriptTarget.Latest);
  const alias = statements.filter(ts.isTypeAliasDeclaration).find((a) => a.name.text === typeName);
  return alias.type.types.map(({ literal }) => literal.text);
}

/** Returns the codes in the first column of the table under `heading` in docs/errors.md. */
function listDocumentedCodes(heading) {
  const sections = readFileSync('docs/errors.md', 'utf8').split(/^## /m);
  const section = sections.find((text) => text.startsWith(`${heading}\n`));
  return listCaptures(section, /^\| `([a-z-]+)`/gm);
}

const toKebabCase = (name) => name.replace(/\B[A-Z]/g, '-$&').toLowerCase();

it('docs/limits.md is current (npm run docs:api generates it)', async () => {
  expect(readFileSync('docs/limits.md', 'utf8')).toBe(await createLimitsPage());
});

it.each([
  ['Error codes', 'ErrorCode'],
  ['Error subcodes', 'ErrorSubcode'],
])('docs/errors.md lists under "%s" exactly the members of %s', (heading, typeName) => {
  expect(listDocumentedCodes(heading).sort()).toEqual(listUnionMembers(typeName).sort());
});

it('docs/errors.md lists every warning code that has a label or is created by a map tool', () => {
  const labelNames = listCaptures(
    readSources('components', '**/*.labels.ts'),
    /\bwarning([A-Z]\w*):/g,
  );
  const literalCodes = listCaptures(readSources('src/maps', '**/*.ts'), /\bcode: '([a-z-]+)'/g);
  const expectedCodes = [...labelNames.map(toKebabCase), ...literalCodes];
  const documentedCodes = listDocumentedCodes('Warning codes');
  expect(expectedCodes).toContain('values-not-numeric');
  expect(expectedCodes.filter((code) => !documentedCodes.includes(code))).toEqual([]);
});

it('docs/errors.md lists no warning code that the source lacks', () => {
  const source = readSources('src', '**/*.ts');
  const documentedCodes = listDocumentedCodes('Warning codes');
  expect(documentedCodes.filter((code) => !source.includes(`'${code}'`))).toEqual([]);
});
