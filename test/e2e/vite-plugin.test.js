import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { skills } from 'assistant-shell/vite';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { sourceAliases } from '../../scripts/source-aliases.js';
import { createSkillMarkdown, createSandbox } from '../helpers/sandbox.js';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());

function createProject() {
  const sandbox = createSandbox({
    'app/index.html': '<script type="module" src="./main.js"></script>',
    'app/main.js': `
      import own from './skills?skills';
      import all from './skills?skills&arc';
      Object.assign(window, { own, all });`,
    'app/skills/parks/SKILL.md': createSkillMarkdown('parks'),
    'app/skills/parks/references/hours.md': 'Open until dusk.',
    'app/skills/parks/.env': 'hidden-value',
    'app/skills/parks/cases.yaml': 'expected-answer',
    'home/skills/mine.md': createSkillMarkdown('mine', { body: 'private-text' }),
  });
  const config = {
    root: sandbox.resolvePath('app'),
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: sourceAliases },
    optimizeDeps: { noDiscovery: true },
    plugins: [skills({ arc: { home: sandbox.resolvePath('home') } })],
    server: {
      host: '127.0.0.1',
      port: 0,
      fs: { allow: [sandbox.resolvePath('app'), process.cwd()] },
    },
    preview: { host: '127.0.0.1', port: 0 },
  };
  return { ...sandbox, config };
}

async function openPage(server) {
  const page = await browser.newPage();
  onTestFinished(() => page.close().then(() => server.close()));
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(() => window.own);
  const createNameReader = (registry) => () =>
    page.evaluate(
      (key) =>
        window[key]
          .list()
          .map(({ name }) => name)
          .sort(),
      registry,
    );
  const readSkillFile = (path) =>
    page.evaluate((file) => window.own.get('parks').files.read(file), path);
  return { page, createNameReader, readSkillFile };
}

it('hot-reloads the registry when its directory or the arc config changes', async () => {
  const { config, writeFile, resolvePath } = createProject();
  const { page, createNameReader, readSkillFile } = await openPage(
    await (await createServer(config)).listen(),
  );
  expect(await createNameReader('own')()).toEqual(['parks']);
  expect(await createNameReader('all')()).toEqual(['mine', 'parks']);
  await page.evaluate(() => void window.own.register({ name: 'learned', description: 'Kept.' }));

  writeFile('app/skills/parks/SKILL.md', createSkillMarkdown('parks', { body: 'Edited.' }));
  writeFile('app/skills/parks/references/hours.md', 'Open all night.');
  writeFile('app/skills/broken.json', '{');
  writeFile('app/skills/roads.md', createSkillMarkdown('roads'));
  await expect.poll(createNameReader('own')).toEqual(['learned', 'parks', 'roads']);
  await expect.poll(() => readSkillFile('references/hours.md')).toBe('Open all night.');
  expect(await page.evaluate(() => window.own.get('parks').instructions)).toBe('Edited.');

  writeFile('elsewhere/trees.md', createSkillMarkdown('trees'));
  writeFile('home/config.json', {
    skills: [resolvePath('elsewhere')],
    removed: [resolvePath('app/skills/roads.md')],
  });
  await expect.poll(createNameReader('all')).toEqual(['mine', 'parks', 'trees']);

  rmSync(resolvePath('app/skills/roads.md'));
  await expect.poll(createNameReader('own')).toEqual(['learned', 'parks']);
});

it("unregisters the page's edited copy of a skill when its file is removed", async () => {
  const { config, writeFile, resolvePath } = createProject();
  const { page, createNameReader } = await openPage(await (await createServer(config)).listen());
  await page.evaluate(
    () => void window.all.register({ ...window.all.get('mine'), instructions: 'Edited.' }),
  );
  writeFile('home/config.json', { removed: [resolvePath('home/skills/mine.md')] });
  await expect.poll(createNameReader('all')).toEqual(['parks']);
});

it('rejects a directory outside server.fs.allow', async () => {
  const { config, writeFile } = createProject();
  writeFile('app/reach.js', `export { default } from '../home?skills';`);
  const server = await createServer(config);
  onTestFinished(() => server.close());
  await expect(server.transformRequest('/reach.js')).rejects.toThrow('server.fs.allow');
});

it('bundles the directory with its files, and nothing private', async () => {
  const { config, resolvePath, root } = createProject();
  await build(config);
  const { createNameReader, readSkillFile } = await openPage(await preview(config));
  expect(await createNameReader('all')()).toEqual(['parks']);
  expect(await readSkillFile('./references/hours.md')).toBe('Open until dusk.');
  await expect(readSkillFile('.env')).rejects.toThrow('is not a file of this skill');

  const assets = readdirSync(resolvePath('app/dist/assets'));
  const bundle = assets
    .map((name) => readFileSync(resolvePath('app/dist/assets', name), 'utf8'))
    .join();
  for (const text of ['hidden-value', 'expected-answer', 'private-text', root])
    expect(bundle.includes(text), text).toBe(false);
});

it('fails the build on an invalid skill, and reports its file and line', async () => {
  const { config, writeFile } = createProject();
  writeFile('app/skills/bad.md', '---\nname: bad\n---\n');
  await expect(build(config)).rejects.toThrow(/bad\.md:1: "description" is missing/);
});
