import { dirname, resolve } from 'node:path';
import type { Plugin, ResolvedConfig, ViteDevServer } from 'vite';
import type { ArcOptions } from '../node/config/resolve-config.js';
import { isWithin } from '../node/disk/paths.js';
import { formatProblem } from '../node/disk/walk.js';
import { sanitizeLine } from '../node/terminal/sanitize.js';
import { computeDigest, fileModulePrefix, generateRegistryModule } from './registry-module.js';
import { createArcSource, createPathSource, type SkillSource } from './skill-source.js';

export interface SkillsPluginOptions {
  /** The `arc` registry that `?skills&arc` watches in development, or `false` for none. */
  arc?: ArcOptions | false;
}

interface SkillImport {
  path?: string;
  followsArc: boolean;
  source?: SkillSource;
  code?: string;
}

/**
 * A Vite plugin that resolves `import registry from './directory?skills'` to a `SkillRegistry`. In
 * development the registry is hot-reloaded, and `?skills&arc` adds `arc`'s skills. A production
 * build contains only the directory, so a developer's local skills are never published.
 */
export function skills({ arc = {} }: SkillsPluginOptions = {}): Plugin {
  // Module ids are opaque, so that a request to the dev server cannot name an arbitrary path.
  const imports = new Map<string, SkillImport>();
  const fileContents = new Map<string, string>();
  let config: ResolvedConfig;
  let server: ViteDevServer | undefined;

  function createSource(id: string, { path, followsArc }: SkillImport): SkillSource {
    if (!server || server.config.server.watch === null) return createPathSource(path);
    const onChange = () =>
      void reloadModule(id).catch((error) => config.logger.error(sanitizeLine(String(error))));
    return followsArc && arc
      ? createArcSource(path, { cwd: config.root, ...arc }, onChange)
      : createPathSource(path, onChange);
  }

  async function generateModule(id: string, entry: SkillImport) {
    entry.source ??= createSource(id, entry);
    const scanResult = entry.source.read();
    const problems = scanResult.problems.map((problem) => sanitizeLine(formatProblem(problem)));
    if (!server && problems.length) throw new Error(problems.join('\n'));
    const code = await generateRegistryModule(scanResult.skills, {
      root: config.root,
      fileContents,
      problems,
    });
    const hasChanged = code !== entry.code;
    if (hasChanged) for (const problem of problems) config.logger.error(problem);
    entry.code = code;
    return { code, hasChanged, paths: scanResult.skills.map(({ path }) => path) };
  }

  async function reloadModule(id: string) {
    const entry = imports.get(id);
    if (!entry || !(await generateModule(id, entry)).hasChanged) return;
    const module = server?.moduleGraph.getModuleById(id);
    if (module) await server?.reloadModule(module);
  }

  function registerImport(entry: SkillImport): string {
    const id = `\0virtual:skills/${computeDigest(JSON.stringify(entry))}`;
    if (!imports.has(id)) imports.set(id, entry);
    return id;
  }

  return {
    name: 'assistant-shell:skills',
    enforce: 'pre',
    configResolved: (resolved) => {
      config = resolved;
    },
    configureServer: (devServer) => {
      server = devServer;
    },

    resolveId(specifier, importer) {
      if (fileContents.has(specifier)) return `\0${specifier}`;
      if (specifier === 'virtual:arc-skills') return registerImport({ followsArc: true });
      const [, directory, followsArc] = /^(\.[^?]*)\?skills(&arc)?$/.exec(specifier) ?? [];
      if (!directory || !importer) return undefined;
      const path = resolve(dirname(importer.replace(/\?.*/, '')), directory);
      const { strict, allow } = config.server.fs;
      if (server && strict && !allow.some((allowed) => isWithin(allowed, path)))
        this.error(
          `${path} is outside the directories that Vite may serve. Add it to server.fs.allow.`,
        );
      return registerImport({ path, followsArc: Boolean(followsArc) });
    },

    async load(id) {
      if (id.startsWith(`\0${fileModulePrefix}`) && fileContents.has(id.slice(1)))
        return `export default ${JSON.stringify(fileContents.get(id.slice(1)))};`;
      const entry = imports.get(id);
      if (!entry) return undefined;
      const { code, paths } = await generateModule(id, entry);
      if (!server && entry.path) for (const path of [entry.path, ...paths]) this.addWatchFile(path);
      return code;
    },

    async closeBundle() {
      await Promise.all([...imports.values()].map(({ source }) => source?.close()));
    },
  };
}
