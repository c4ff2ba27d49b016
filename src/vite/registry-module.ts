import { createHash } from 'node:crypto';
import { relative } from 'node:path';
import type { DiskSkill } from '../node/disk/find-skills.js';
import { toPosixPath } from '../node/disk/paths.js';

export const fileModulePrefix = 'virtual:skill-file/';

export const computeDigest = (text: string) =>
  createHash('sha256').update(text).digest('hex').slice(0, 16);

/**
 * The module accepts its own hot updates and keeps one registry across them, so that the page's
 * agents see each edit. Only skills whose file changed are replaced, including copies with that
 * `path`.
 */
const runtimeCode = `
const registry = import.meta.hot?.data.registry ?? new SkillRegistry();
const previous = import.meta.hot?.data.served ?? new Map();
const served = new Map();
for (const [version, skill, loaders] of skills) {
  const loadersByPath = new Map(loaders);
  const files = {
    list: () => [...loadersByPath.keys()],
    async read(path) {
      const load = loadersByPath.get(path.replace(/^\\.\\//, ''));
      if (!load) throw new Error(\`"\${path}" is not a file of this skill.\`);
      return (await load()).default;
    },
  };
  served.set(version, previous.get(version) ?? registry.register({ ...skill, files }));
}
if (import.meta.hot) {
  const current = new Set(served.values());
  const stalePaths = new Set([...previous.values()].filter((skill) => !current.has(skill)).map(({ path }) => path));
  for (const skill of registry.list()) {
    if (stalePaths.has(skill.path) && !current.has(skill)) registry.unregister(skill.name);
  }
  Object.assign(import.meta.hot.data, { registry, served });
  import.meta.hot.accept();
}
export default registry;
`;

/**
 * Generates a module that exports a registry. Each resource file is added to `fileContents`, to be
 * served as a lazy module.
 */
export async function generateRegistryModule(
  skills: DiskSkill[],
  {
    root,
    fileContents,
    problems,
  }: { root: string; fileContents: Map<string, string>; problems: string[] },
): Promise<string> {
  const entries = skills.map(async ({ files, path, ...skill }) => {
    const loaders = [];
    for (const file of (await files?.list()) ?? []) {
      const text = (await files?.read(file)) ?? '';
      const id = fileModulePrefix + computeDigest(text);
      fileContents.set(id, text);
      loaders.push(`[${JSON.stringify(file)}, () => import('${id}')]`);
    }
    // As a literal, a "__proto__" key in a step would set a prototype.
    const json = JSON.stringify({ ...skill, path: toPosixPath(relative(root, path)) });
    const entry = `JSON.parse(${JSON.stringify(json)}), [${loaders.join(', ')}]`;
    return `['${computeDigest(entry)}', ${entry}]`;
  });
  return [
    `import { SkillRegistry } from 'assistant-shell';`,
    `const skills = [${(await Promise.all(entries)).join(',\n')}];`,
    ...problems.map((problem) => `console.error('%s', ${JSON.stringify(problem)});`),
    runtimeCode,
  ].join('\n');
}
