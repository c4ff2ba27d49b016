import { getStepToolName, loopToolNames, type Skill } from '../skills/skill.js';
import type { AnyTool } from '../tools/function-tool.js';
import { toFunctionTool, type ToolLike } from '../tools/tool-like.js';
import { assignUniqueNames } from '../tools/unique-names.js';
import type { MaybePromise } from '../utils/async.js';
import { AssistantError, getErrorMessage } from '../utils/errors.js';
import { isRecord } from '../utils/json.js';

/** Returns a tool, or a module that exports one as default. */
export type ToolLoader = () => MaybePromise<ToolLike | { default: ToolLike }>;

/** The tools that any skill may list in `allowed-tools` without a loader. */
export interface ProvidedTools {
  names: readonly string[];
  load(name: string): Promise<AnyTool>;
}

interface ToolRegistryOptions {
  tools?: readonly ToolLike[];
  toolLoaders?: Record<string, ToolLoader>;
  providedTools: ProvidedTools;
  /** Returns the agent's current skills. */
  listSkills(): readonly Skill[];
}

/** Loads the tools that `skill` supplies itself, as an MCP skill does. */
async function loadSuppliedTools(skill: Skill): Promise<AnyTool[]> {
  const tools = (await skill.loadTools?.()) ?? [];
  return Promise.all(tools.map(toFunctionTool));
}

/** Matches `name` against a `pattern` that contains `*`. A RegExp could backtrack exponentially. */
function matchesWildcard(name: string, pattern: string): boolean {
  const [prefix = '', ...infixes] = pattern.split('*');
  const suffix = infixes.pop() ?? '';
  let offset = prefix.length;
  for (const infix of infixes) {
    const index = name.indexOf(infix, offset);
    if (index < 0) return false;
    offset = index + infix.length;
  }
  return name.startsWith(prefix) && name.endsWith(suffix) && offset <= name.length - suffix.length;
}

/**
 * Resolves the names in `allowed-tools` for one agent. A name refers to one of the agent's own
 * tools, or else to a provided tool, or else to a tool that another of its skills supplies.
 */
export class ToolRegistry {
  readonly #loaders: Map<string, ToolLoader>;
  readonly #providedTools: ProvidedTools;
  readonly #listSkills: () => readonly Skill[];
  /** The names of the agent's own tools and of the provided tools. */
  readonly #names: string[];
  /** Each tool's name before collisions were resolved. `allowed-tools` may list either name. */
  readonly #baseNames: Map<string, string>;
  readonly #toolsByName = new Map<string, Promise<AnyTool>>();
  readonly #validatedSkills = new WeakSet<Skill>();
  #hasCheckedUnlistedTools = false;

  constructor({ tools = [], toolLoaders = {}, providedTools, listSkills }: ToolRegistryOptions) {
    const namedTools = assignUniqueNames(tools);
    this.#baseNames = new Map(namedTools.map(({ tool, baseName }) => [tool.name, baseName]));
    this.#loaders = new Map([
      ...namedTools.map(({ tool }): [string, ToolLoader] => [tool.name, () => tool]),
      ...Object.entries(toolLoaders),
    ]);
    this.#providedTools = providedTools;
    this.#listSkills = listSkills;
    this.#names = [...new Set([...this.#loaders.keys(), ...providedTools.names])];
  }

  /** Returns an error for each unknown name in `allowed-tools`, on the first call for `skill` only. */
  async validateSkillOnce(skill: Skill): Promise<Error[]> {
    if (skill.loadTools || this.#validatedSkills.has(skill)) return [];
    this.#validatedSkills.add(skill);
    const unknownNames = this.#listUnmatchedNames(skill).filter(
      (name) => !this.#findProviderSkills(name).length,
    );
    if (!unknownNames.length) return [];
    const { createUnknownToolError } = await import('./skill-errors.js');
    return unknownNames.map((name) => createUnknownToolError(skill, name, this.#names));
  }

  /** Loads the tools that `skill` may call. A loader is called on first use, and again if it failed. */
  async loadSkillTools(skill: Skill): Promise<AnyTool[]> {
    this.#warnAboutUnlistedTools();
    const suppliedTools = skill.loadTools
      ? assignUniqueNames(await loadSuppliedTools(skill)).map(({ tool }) => tool)
      : await this.#loadProviderTools(this.#listUnmatchedNames(skill));

    const names = new Set(skill.allowedTools?.flatMap((pattern) => this.#matchNames(pattern)));
    for (const { name } of suppliedTools) names.delete(name);
    const ownTools = await Promise.all([...names].map((name) => this.#getTool(name)));

    const tools = [...suppliedTools, ...ownTools];
    await this.#requireTools(skill, tools);
    return tools;
  }

  /** Rejects if `skill` lists tools and has none, or lacks one that a step calls. */
  async #requireTools(skill: Skill, tools: AnyTool[]): Promise<void> {
    const { allowedTools = [], steps = [] } = skill;
    const loadedNames = tools.map((tool) => tool.name);
    const requiredNames = new Set(tools.length ? [] : allowedTools);
    for (const step of steps) {
      const toolName = getStepToolName(step) ?? '';
      if (allowedTools.includes(toolName) || (step.tool && step.args)) requiredNames.add(toolName);
    }
    const missingNames = [...requiredNames].filter(
      (toolName) => !loadedNames.includes(toolName) && !loopToolNames.includes(toolName),
    );
    if (!missingNames.length) return;
    const { createMissingToolsError } = await import('./skill-errors.js');
    throw createMissingToolsError(skill, missingNames, { loadedNames, knownNames: this.#names });
  }

  /** Warns once if the agent has tools and no skill lists any of them, a common first mistake. */
  #warnAboutUnlistedTools(): void {
    if (this.#hasCheckedUnlistedTools || !this.#loaders.size) return;
    this.#hasCheckedUnlistedTools = true;
    const isOwnTool = (name: string) => this.#loaders.has(name);
    const listsOwnTool = ({ allowedTools = [] }: Skill) =>
      allowedTools.some((pattern) => this.#matchNames(pattern).some(isOwnTool));
    if (this.#listSkills().some(listsOwnTool)) return;
    const names = [...this.#loaders.keys()].join(', ');
    console.warn(`No skill lists ${names} in allowed-tools, so the model cannot use them.`);
  }

  #matchNames(pattern: string): string[] {
    if (pattern.includes('*')) return this.#names.filter((name) => matchesWildcard(name, pattern));
    return this.#names.filter((name) => name === pattern || this.#baseNames.get(name) === pattern);
  }

  #listUnmatchedNames({ allowedTools = [] }: Skill): string[] {
    return allowedTools.filter(
      (name) => !this.#matchNames(name).length && !loopToolNames.includes(name),
    );
  }

  /** Returns the skills that may supply `toolName`, which may have a `_` suffix from a collision. */
  #findProviderSkills(toolName: string): Skill[] {
    const isBaseName = (name: string) => `${toolName}_`.startsWith(`${name}_`);
    return this.#listSkills().filter(
      ({ loadTools, allowedTools }) => loadTools && (allowedTools?.some(isBaseName) ?? true),
    );
  }

  /** Loads `names` from other skills. Each tool keeps its approval and its precondition. */
  async #loadProviderTools(names: string[]): Promise<AnyTool[]> {
    const providers = new Set(names.flatMap((name) => this.#findProviderSkills(name)));
    const suppliedTools = (await Promise.all([...providers].map(loadSuppliedTools))).flat();
    const candidates = suppliedTools.filter((tool) =>
      names.some((name) => name.startsWith(tool.name)),
    );
    return assignUniqueNames(candidates)
      .filter(({ tool, baseName }) => names.includes(tool.name) || names.includes(baseName))
      .map(({ tool }) => tool);
  }

  #getTool(name: string): Promise<AnyTool> {
    let tool = this.#toolsByName.get(name);
    if (!tool) {
      tool = this.#loadTool(name).catch((cause: unknown) => {
        this.#toolsByName.delete(name);
        const message = `Tool "${name}" did not load: ${getErrorMessage(cause)}`;
        throw new AssistantError('bad-tool', message, { cause });
      });
      this.#toolsByName.set(name, tool);
    }
    return tool;
  }

  async #loadTool(name: string): Promise<AnyTool> {
    const loader = this.#loaders.get(name);
    if (!loader) return this.#providedTools.load(name);
    const loaded = await loader();
    const toolLike = isRecord(loaded) && 'default' in loaded ? loaded.default : loaded;
    const tool = await toFunctionTool(toolLike as ToolLike);
    if (tool.name !== name)
      throw new Error(
        `toolLoaders.${name} returned a tool named "${tool.name}". The names must be equal.`,
      );
    return tool;
  }
}
