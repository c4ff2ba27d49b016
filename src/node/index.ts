import { configure, applyDefaults } from '../models/settings.js';
import { SkillRegistry } from '../skills/registry.js';
import { skillToJson, type Skill } from '../skills/skill.js';
import { getTrustNotice, type ArcOptions } from './config/resolve-config.js';
import { formatProblem, type Problem } from './disk/walk.js';
import { readLibrary, type Library } from './library.js';
import { sanitizeLine } from './terminal/sanitize.js';

export { findSkills } from './disk/find-skills.js';
export type { ArcOptions, Problem };

export interface LoadRegistryOptions extends ArcOptions {
  /**
   * Watches the config and skill files until this signal aborts. Watching keeps the process alive.
   */
  watch?: AbortSignal;
  /** Called for each file that cannot be used. Defaults to a console warning. */
  onProblem?(problem: Problem): void;
}

const logWarning = (text: string) => console.warn('%s', sanitizeLine(text));

/**
 * Loads the registry that `arc skills list` shows. It also passes the MCP servers of `arc`'s config
 * to `configure`, except those whose name the app has already configured.
 *
 * @throws `bad-settings` if the user config is invalid or the profile does not exist.
 */
export async function loadRegistry({
  watch,
  onProblem = (problem) => logWarning(formatProblem(problem)),
  ...options
}: LoadRegistryOptions = {}): Promise<SkillRegistry> {
  const registry = new SkillRegistry();
  let registered = new Map<string, Skill>();
  let reportedProblems = new Set<string>();

  function syncRegistry({ skills, problems }: Library) {
    const previous = registered;
    registered = new Map(
      skills.map((skill) => {
        const version = skill.path + skillToJson(skill);
        return [version, previous.get(version) ?? registry.register(skill)];
      }),
    );
    // By path, so that an app's edited copy of a skill is removed with its file.
    const current = new Set(registered.values());
    const stalePaths = new Set(
      [...previous.values()].filter((skill) => !current.has(skill)).map(({ path }) => path),
    );
    for (const skill of registry.list())
      if (stalePaths.has(skill.path) && !current.has(skill)) registry.unregister(skill.name);
    for (const problem of problems)
      if (!reportedProblems.has(formatProblem(problem))) onProblem(problem);
    reportedProblems = new Set(problems.map(formatProblem));
  }

  let library: Library;
  const liveModule = watch && (await import('./live-library.js'));
  if (liveModule && !watch.aborted) {
    const liveLibrary = new liveModule.LiveLibrary(options, syncRegistry);
    watch.addEventListener('abort', () => void liveLibrary.close());
    library = liveLibrary.current;
  } else library = readLibrary(options);

  syncRegistry(library);
  configure({ mcpServers: { ...library.config.mcpServers, ...applyDefaults().mcpServers } });
  const notice = getTrustNotice(library.config);
  if (notice) logWarning(notice);
  return registry;
}
