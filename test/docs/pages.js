import { readdirSync, readFileSync } from 'node:fs';

const listMarkdownFiles = (directory) =>
  readdirSync(directory).filter((name) => name.endsWith('.md'));

/** Every Markdown page of the manual, as `{ path, text }`. */
export const pages = [
  ...listMarkdownFiles('.'),
  ...listMarkdownFiles('docs').map((name) => `docs/${name}`),
].map((path) => ({ path, text: readFileSync(path, 'utf8') }));
