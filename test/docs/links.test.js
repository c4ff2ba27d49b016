import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { pages } from './pages.js';

const removeCodeBlocks = (text) => text.replace(/^```[^]*?^```/gm, '');

/** Returns the anchors that GitHub generates for the headings of the file at `path`. */
function listAnchors(path) {
  const headings = removeCodeBlocks(readFileSync(path, 'utf8')).matchAll(/^#+ (.*)/gm);
  return [...headings].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

describe.each(pages)('$path', ({ path, text }) => {
  const prose = removeCodeBlocks(text).replace(/`[^`\n]*`/g, '');
  const links = [...prose.matchAll(/\]\((?!\w+:)([^)#\s]*)(?:#([^)\s]+))?\)/g)].map(
    ([, file, anchor]) => ({ target: file ? join(dirname(path), file) : path, anchor }),
  );

  it('links only to files that exist', () => {
    expect(links.filter(({ target }) => !existsSync(target))).toEqual([]);
  });

  it('links only to headings that exist', () => {
    const brokenLinks = links.filter(
      ({ target, anchor }) => anchor && !listAnchors(target).includes(anchor),
    );
    expect(brokenLinks).toEqual([]);
  });
});

it('the README links to every page in docs/', () => {
  const readme = readFileSync('README.md', 'utf8');
  const paths = pages.map(({ path }) => path).filter((path) => path.startsWith('docs/'));
  expect(paths.filter((path) => !readme.includes(`](${path})`))).toEqual([]);
});

it.each(pages)('$path names only repository paths that exist', ({ text }) => {
  const pathPattern = /`((?:src|components|demo|test|bench|scripts|examples|docs)\/[\w./-]+)`/g;
  const paths = [...text.matchAll(pathPattern)].map(([, path]) => path);
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});
