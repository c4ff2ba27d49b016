import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const createSkillMarkdown = (
  name,
  { description = `Does ${name}.`, frontMatter = '', body = 'Do it.' } = {},
) =>
  `---\nname: ${name}\ndescription: ${description}\n${frontMatter ? `${frontMatter}\n` : ''}---\n${body}\n`;

/**
 * Creates a temporary directory with `files` and its own `arc` home. It is deleted after the test.
 */
export function createSandbox(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'arc-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  const resolvePath = (...path) => join(root, ...path);
  const writeFile = (path, content) => {
    mkdirSync(dirname(resolvePath(path)), { recursive: true });
    const isJson = typeof content === 'object' && !Buffer.isBuffer(content);
    writeFileSync(resolvePath(path), isJson ? JSON.stringify(content) : content);
  };
  for (const [path, content] of Object.entries(files)) writeFile(path, content);
  return { root, resolvePath, writeFile, options: { home: resolvePath('home'), cwd: root } };
}
