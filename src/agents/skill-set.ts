import { parseSkill } from '../skills/parser/parse-skill.js';
import { SkillRegistry, type SkillDefinition } from '../skills/registry.js';
import type { Skill } from '../skills/skill.js';
import { withTimeout, type MaybePromise } from '../utils/async.js';
import { AssistantError, getErrorMessage, toError } from '../utils/errors.js';
import { isRecord } from '../utils/json.js';
import { limits } from '../utils/limits.js';

/** Returns the text of a Markdown or JSON skill, a module that exports it as default, or a skill. */
export type SkillLoader = () => MaybePromise<string | { default: string } | SkillDefinition>;

/** Calls `loader` and parses its result. `path` identifies the loader in errors. */
async function runLoader(loader: SkillLoader, path: string): Promise<SkillDefinition> {
  const timeoutMs = limits.skillLoadMs;
  const createTimeoutError = () =>
    new AssistantError('bad-skill', `${path} timed out after ${timeoutMs} ms.`);
  let loaded: unknown;
  try {
    loaded = await withTimeout(loader(), timeoutMs, createTimeoutError);
  } catch (cause) {
    if (cause instanceof AssistantError) throw cause;
    throw new AssistantError('bad-skill', `${path} failed: ${getErrorMessage(cause)}`, { cause });
  }
  if (isRecord(loaded) && 'default' in loaded) loaded = loaded.default;
  if (typeof loaded === 'string') return parseSkill(loaded, { path });
  // `register` validates the definition.
  return new SkillRegistry().register(loaded as SkillDefinition);
}

function findDuplicateName(skills: readonly SkillDefinition[]): string | undefined {
  const seenNames = new Set<string>();
  for (const skill of skills) {
    const name = skill.name.toLowerCase();
    if (seenNames.has(name)) return name;
    seenNames.add(name);
  }
  return undefined;
}

/** An agent's skills: the results of its loaders, overridden by the contents of its registry. */
export class SkillSet {
  readonly #agentId: string;
  readonly #loaders: readonly SkillLoader[];
  readonly #registry: SkillRegistry;
  readonly #resultsByLoader = new Map<SkillLoader, Promise<SkillDefinition>>();
  /** The merged skills, and the inputs that they were merged from. */
  #merged?: { skills: SkillRegistry; loadedCount: number; registered: readonly Skill[] };

  constructor(agentId: string, loaders: readonly SkillLoader[], registry: SkillRegistry) {
    this.#agentId = agentId;
    this.#loaders = loaders;
    this.#registry = registry;
  }

  /** The skills as of the last `load()`. */
  get current(): readonly Skill[] {
    return (this.#merged?.skills ?? this.#registry).list();
  }

  /** A failed loader is reported in `problems`, and is called again by the next `load()`. */
  async load(): Promise<{ skills: SkillRegistry; problems: Error[] }> {
    if (!this.#loaders.length) return { skills: this.#registry, problems: [] };
    const loaded: SkillDefinition[] = [];
    const problems: Error[] = [];
    const pendingResults = this.#loaders.map((loader, index) => this.#loadSkill(loader, index));
    for (const result of await Promise.allSettled(pendingResults)) {
      if (result.status === 'fulfilled') loaded.push(result.value);
      else problems.push(toError(result.reason));
    }

    const registered = this.#registry.list();
    if (this.#merged?.registered !== registered || this.#merged.loadedCount !== loaded.length) {
      const skills = new SkillRegistry([...loaded, ...registered]);
      this.#merged = { skills, loadedCount: loaded.length, registered };
      const duplicateName = findDuplicateName(loaded);
      if (duplicateName) {
        const message = `Agent "${this.#agentId}" has two skills named "${duplicateName}". The later one is used.`;
        problems.push(new AssistantError('bad-skill', message));
      }
    }
    return { skills: this.#merged.skills, problems };
  }

  #loadSkill(loader: SkillLoader, index: number): Promise<SkillDefinition> {
    let result = this.#resultsByLoader.get(loader);
    if (!result) {
      result = runLoader(loader, `${this.#agentId}.skillLoaders[${index}]`);
      result.catch(() => this.#resultsByLoader.delete(loader));
      this.#resultsByLoader.set(loader, result);
    }
    return result;
  }
}
