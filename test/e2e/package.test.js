import { execFile } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';

const alias = '@arcgis/ai-components';
const fixtures = 'test/compat/fixtures';
const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));
const manifest = readJson('package.json');
const temporaryDirectory = mkdtempSync(join(tmpdir(), 'assistant-shell-'));
afterAll(() => rmSync(temporaryDirectory, { recursive: true, force: true }));

const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => name !== 'NODE_ENV')),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
};

async function run(cwd, command, ...args) {
  const options = {
    cwd,
    env: { ...env, ARC_HOME: resolve(cwd, 'arc-home') },
    shell: process.platform === 'win32',
  };
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}

/** A new app outside the checkout. It starts with our locked versions, which are in npm's cache. */
async function install(name, source) {
  const app = mkdtempSync(join(temporaryDirectory, 'app-'));
  const packages = Object.entries(readJson('package-lock.json').packages).filter(
    ([path, { dev, devOptional }]) => path && !dev && !devOptional,
  );
  const lock = { lockfileVersion: 3, packages: { '': {}, ...Object.fromEntries(packages) } };
  writeFileSync(join(app, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(app, 'package-lock.json'), JSON.stringify(lock));
  await run(app, 'npm', 'install', `${name}@${source}`);
  return app;
}

async function expectToWork(app, name) {
  const job = readFileSync(join(fixtures, 'main-job.mjs'), 'utf8').replaceAll(alias, name);
  writeFileSync(join(app, 'main-job.js'), job);
  expect(await run(app, 'node', 'main-job.js')).toBe('asked, removed roads, Gone.');

  const arc = (...args) => run(app, join(app, 'node_modules/.bin/arc'), ...args);
  expect(await arc('--version')).toBe(manifest.version);
  writeFileSync(join(app, 'parks.md'), '---\nname: parks\ndescription: Finds parks.\n---\nLook.');
  await arc('skills', 'load', 'parks.md');
  expect(await arc('skills', 'list')).toContain('Finds parks.');
}

describe.concurrent("the packed package, under Esri's name", () => {
  let app, tarball;
  beforeAll(async () => {
    await run(
      '.',
      'npm',
      'pack',
      '--ignore-scripts',
      '--silent',
      '--pack-destination',
      temporaryDirectory,
    );
    tarball = join(temporaryDirectory, `${manifest.name}-${manifest.version}.tgz`);
    app = await install(alias, `file:${tarball}`);
  });

  it('runs the main job and arc', () => expectToWork(app, alias));

  it('brings no map library, framework or model runtime', () => {
    const heavy =
      /node_modules\/(@arcgis\/(core|map)|@esri|@langchain|@ag-ui|@huggingface|maplibre|leaflet|ol$|react|vite|node-llama|onnx)/;
    const installed = Object.keys(readJson(join(app, 'package-lock.json')).packages);
    expect(installed.filter((path) => heavy.test(path))).toEqual([]);
  });

  it('every entry imports with no DOM, and has the names that Esri apps import', async () => {
    const paths = Object.entries(manifest.exports)
      .filter(([, target]) => (target.default ?? target).endsWith?.('.js'))
      .map(([path]) => path.slice(1));
    const script = `
      const names = {};
      for (const path of ${JSON.stringify(paths)}) names[path] = Object.keys(await import('${alias}' + path));
      console.log(JSON.stringify(names));`;
    writeFileSync(join(app, 'entries.js'), script);
    const names = JSON.parse(await run(app, 'node', 'entries.js'));

    const pascal = (tag) => tag.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());
    for (const path of paths) {
      const [, tag] = /^\/components\/(arcgis-[\w-]+)(\/customElement)?$/.exec(path) ?? [];
      const [, className] = /\/([A-Z]\w+|createSchema)\.js$/.exec(path) ?? [];
      if (tag || className) expect(names[path], path).toContain(className ?? pascal(tag));
    }
    for (const [path, expected] of Object.entries({
      '': 'setAssetPath getAssetPath LLMAgent',
      '/browser': 'SequentialWorkflow invokeTextPrompt',
      '/loader': 'defineCustomElements',
      '/agent-utils/index.js':
        'createSchema sendUXSuggestion createFunctionTool createLLMAgent createFunctionAgent',
      '/agent-utils/middlewares/middleware.js': 'createAgentMiddleware createToolMiddleware',
      '/agent-utils/middlewares/trace.js': 'createAgentTraceMiddleware createToolTraceMiddleware',
      '/agent-utils/middlewares/humanInTheLoop.js':
        'createHumanInTheLoopMiddleware createHumanInTheLoopToolMiddleware getHumanInTheLoopPayload',
      '/utils/index.js':
        'invokeTextPrompt invokeStructuredPrompt invokeToolPrompt sendTraceMessage sendUXSuggestion getEmbeddings cosineSimilarity createAgentRuntimeState',
      '/orchestrator/signals.js': 'sendTraceMessage sendUXSuggestion',
      '/orchestrator/state/runtime.js': 'createAgentRuntimeState',
    })) {
      expect(names[path], path).toEqual(expect.arrayContaining(expected.split(' ')));
    }
  });

  it.each([
    ['modules', `import '${alias}/components'; export * from '${alias}';`],
    ['browser build', `export * from '${alias}/browser';`],
  ])('can be bundled from its %s and its own dependencies alone', async (_, contents) => {
    const { errors, warnings } = await build({
      stdin: { contents, resolveDir: app },
      bundle: true,
      format: 'esm',
      write: false,
      logLevel: 'silent',
    });
    expect([...errors, ...warnings]).toEqual([]);
  });

  it('passes publint', () => run('.', 'npx', 'publint', 'run', tarball, '--strict'));

  it('passes are-the-types-wrong', () => {
    const notCode = ['--exclude-entrypoints', 'main.css'];
    return run(
      '.',
      'npx',
      'attw',
      tarball,
      '--profile',
      'esm-only',
      '--no-definitely-typed',
      ...notCode,
    );
  });

  it("compiles a strict TypeScript app that was written for Esri's package", async () => {
    for (const name of ['@langchain', '@types/react', 'preact', 'zod']) {
      const link = join(app, 'node_modules', name);
      mkdirSync(dirname(link), { recursive: true });
      if (!existsSync(link)) symlinkSync(resolve('node_modules', name), link, 'junction');
    }
    const files = ['esri-app.tsx', 'preact-app.tsx'];
    for (const file of files) cpSync(join(fixtures, file), join(app, file));
    const compilerOptions = {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      target: 'ES2022',
      module: 'ESNext',
      moduleResolution: 'Bundler',
      jsx: 'react-jsx',
    };
    writeFileSync(join(app, 'tsconfig.json'), JSON.stringify({ compilerOptions, files }));
    expect(await run('.', 'npx', 'tsc', '-p', app)).toBe('');
  });
});

it.concurrent(
  'installed from a git URL, it builds itself and runs the main job and arc',
  { timeout: 900_000 },
  async () => {
    // A repository of the files as they are now, committed or not.
    const repository = join(temporaryDirectory, 'repository.git');
    const git = (...args) => run('.', 'git', `--git-dir=${repository}`, '--work-tree=.', ...args);
    await run('.', 'git', 'init', '--bare', repository);
    await git('add', '--all');
    await git(
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.invalid',
      'commit',
      '--no-gpg-sign',
      '--message=Test',
    );
    await expectToWork(
      await install(manifest.name, `git+${pathToFileURL(repository)}`),
      manifest.name,
    );
  },
);
