import type { MaybePromise } from '../utils/async.js';
import type { ToolLike } from '../tools/tool-like.js';

/**
 * A step whose `tool` (or `action`) names one of the skill's tools can run with `args` and no model
 * call. Any other step is guidance for the model, and may have any keys.
 */
export interface SkillStep {
  tool?: string;
  action?: string;
  /** A string may contain references such as `{{inputs.place}}` or `{{steps.0.result.id}}`. */
  args?: Record<string, unknown>;
  [guidance: string]: unknown;
}

/** Describes an input that the steps refer to as `{{inputs.name}}`. */
export interface SkillInput {
  /** Sample values, which the input form shows. */
  examples?: unknown[];
  /** The value to use when the user gives none. */
  default?: unknown;
  /** When the user gives no value, the arguments that refer to this input are omitted. */
  optional?: boolean;
}

/** The other files in a skill's directory. */
export interface SkillFiles {
  list(): MaybePromise<string[]>;
  /** Rejects if `path` is outside the directory. */
  read(path: string, signal?: AbortSignal): Promise<string>;
}

export interface Skill {
  name: string;
  description: string;
  instructions: string;
  /** The only tools of the app that may run while the skill is active. `*` matches any text. */
  allowedTools?: string[];
  /** Words or phrases that activate the skill with no model call. */
  trigger?: string | string[];
  /** Sample requests, which the router sees. */
  examples?: string[];
  steps?: SkillStep[];
  inputs?: Record<string, SkillInput>;
  /**
   * With `required`, the model must call a tool before it may reply. It is the default with
   * `smallModel`.
   */
  toolChoice?: 'required' | 'auto';
  /** Only a `/name` command activates the skill. No trigger, router or model does. */
  disableModelInvocation?: boolean;
  /** True for a skill that the user saved in the chat. */
  learned?: boolean;
  /** The path or URL of the skill's source file. */
  path?: string;
  files?: SkillFiles;
  /** Loads the tools that the skill provides, such as an MCP server's. All of them are allowed. */
  loadTools?(): MaybePromise<ToolLike[]>;
}

export const getTriggers = ({ trigger }: Pick<Skill, 'trigger'>): string[] =>
  [trigger ?? []].flat();

export const getStepToolName = (step: SkillStep) => step.tool ?? step.action;

/** Serializes a skill in the JSON format that `parseSkill` and `arc skills load` read. */
export function skillToJson({
  name,
  description,
  trigger,
  examples,
  allowedTools,
  toolChoice,
  disableModelInvocation,
  instructions,
  steps,
  inputs,
}: Skill): string {
  const file = {
    name,
    description,
    trigger,
    examples,
    'allowed-tools': allowedTools,
    'tool-choice': toolChoice,
    'disable-model-invocation': disableModelInvocation,
    instructions,
    steps,
    inputs,
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/** The agent loop's built-in tools, which a skill need not list in `allowedTools`. */
export const loopToolNames = [
  'load_skill',
  'search_skills',
  'read_skill_file',
  'listSharedResources',
];
