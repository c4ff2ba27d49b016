import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Assistant } from '../composition/assistant.js';
import type { AssistantOptions } from '../assistant/options.js';
import { AssistantError, getErrorMessage } from '../utils/errors.js';
import type { MaybePromise } from '../utils/async.js';
import { formatPath } from '../node/disk/paths.js';
import type { Case } from './case-file.js';

/** The application under test. */
export interface App {
  /** The class from the app's own copy of this package. */
  Assistant: typeof Assistant;
  /** Called once per run. */
  createOptions(testCase: Case): MaybePromise<AssistantOptions>;
  close?(): Promise<void>;
}

interface ModuleLoader {
  import(id: string): Promise<Record<string, unknown>>;
  close?(): Promise<void>;
}

const viteConfigNames = ['ts', 'js', 'mts', 'mjs', 'cts', 'cjs'].map(
  (extension) => `vite.config.${extension}`,
);

/** Returns the nearest ancestor directory with a Vite config or a `package.json`. */
function findProjectRoot(directory: string): string | undefined {
  if ([...viteConfigNames, 'package.json'].some((name) => existsSync(join(directory, name))))
    return directory;
  return dirname(directory) === directory ? undefined : findProjectRoot(dirname(directory));
}

/**
 * Uses Vite's module runner with the project's config, or Node's `import()` if Vite is not
 * installed.
 */
async function createModuleLoader(path: string): Promise<ModuleLoader> {
  const vite = await import('vite').catch(() => undefined);
  if (!vite) return { import: (id) => import(id === path ? pathToFileURL(id).href : id) };
  const { skills } = await import('../vite/index.js');
  const root = findProjectRoot(dirname(path)) ?? process.cwd();
  const config = await vite.resolveConfig(
    { root, logLevel: 'error', plugins: [skills()] },
    'serve',
  );
  const environment = vite.createRunnableDevEnvironment('ssr', config, {
    hot: false,
    runnerOptions: { hmr: false },
  });
  await environment.init();
  return { import: (id) => environment.runner.import(id), close: () => environment.close() };
}

/**
 * Loads an app module. Its default export is the assistant's options, an array of agents, or a
 * function that returns either.
 */
export async function loadApp(path: string): Promise<App> {
  const createError = (reason: string) =>
    new AssistantError('bad-settings', `${formatPath(path)}: ${reason}`);
  if (!existsSync(path)) throw createError('There is no such module.');
  const loader = await createModuleLoader(path);
  const module = await loader.import(path).catch(async (error: unknown) => {
    await loader.close?.();
    throw createError(
      `The module failed to load in Node${loader.close ? '' : ', where TypeScript and Vite imports need the vite package'}: ${getErrorMessage(error)}`,
    );
  });
  const packageModule = await loader.import('assistant-shell').catch(() => ({ Assistant }));
  const exported = module.default ?? { ...module };
  return {
    Assistant: packageModule.Assistant as typeof Assistant,
    async createOptions() {
      const value = await (typeof exported === 'function' ? exported() : exported);
      const options: AssistantOptions = Array.isArray(value) ? { agents: value } : value;
      if (Array.isArray(options?.agents)) return options;
      throw createError('Its default export must be { agents }, or a function that returns that.');
    },
    close: loader.close,
  };
}
