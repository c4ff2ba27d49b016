import { stripVTControlCharacters } from 'node:util';
import measure from 'fast-string-truncated-width';
import { expect, it } from 'vitest';
import { SkillBrowser } from '../../src/cli/tui/browser.js';
import { createSkillMarkdown, createSandbox } from '../helpers/sandbox.js';

function createBrowser(size = { columns: 100, rows: 20 }) {
  const sandbox = createSandbox({
    'home/skills/a.md': createSkillMarkdown('parks', {
      description: 'Parks — and “gardens” — of the city.',
      frontMatter: 'trigger: garden\nsteps: [look, tell]',
    }),
    'home/skills/b.md': createSkillMarkdown('roads', {
      description: '道路🚧'.repeat(60),
      body: 'Mind the kerb. '.repeat(99),
    }),
  });
  const browser = new SkillBrowser(sandbox.options);
  async function pressKeys(...keys) {
    for (const key of keys) await browser.handleKey(key, size);
    return stripVTControlCharacters(browser.render(size));
  }
  return { ...sandbox, pressKeys };
}

it('lists skills, shows details with i and reloads with r', async () => {
  const { pressKeys, writeFile } = createBrowser();
  expect(await pressKeys()).toMatch(/> parks +Parks — .*city\. +garden +2/);
  expect(await pressKeys('down', 'i')).toContain('Mind the kerb.');
  writeFile('home/skills/c.md', createSkillMarkdown('lakes'));
  writeFile('home/skills/d.md', 'No front matter');
  expect(await pressKeys('i', 'r')).toMatch(/lakes.*> roads.*3 skills, 1 problem/s);
  expect(await pressKeys('p')).toContain('d.md:1: The front matter is missing');
});

it('removes a skill only after confirmation', async () => {
  const { pressKeys } = createBrowser();
  expect(await pressKeys('d')).toContain('Remove parks?');
  expect(await pressKeys('return')).toContain('1 of 2 skills');
  expect(await pressKeys('d', 'y')).toMatch(/1 of 1 skill.*> roads/s);
});

it.each([20, 40, 61, 200])(
  'fills a terminal of %i columns, and never overflows it',
  async (columns) => {
    const { pressKeys } = createBrowser({ columns, rows: 12 });
    for (const key of ['down', 'i', 'end']) {
      const lines = (await pressKeys(key)).split('\n');
      expect(lines).toHaveLength(12);
      expect(Math.max(...lines.map((line) => measure(line).width))).toBeLessThan(columns);
    }
  },
);
