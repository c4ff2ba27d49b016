// Loaded only for an agent that has a skill other than the active one.
import type { ToolCall } from '../conversation/types.js';
import type { SkillRegistry } from '../skills/registry.js';
import {
  formatCatalogEntry,
  rankEntries,
  selectCatalogEntries,
  takeWithinBudget,
  type RankOptions,
} from '../skills/search/catalog.js';
import type { Skill } from '../skills/skill.js';
import type { AnyTool } from '../tools/function-tool.js';
import { AssistantError } from '../utils/errors.js';
import { createBuiltinTool } from './builtin-tools.js';
import { requireSkill } from './select-skill.js';

const searchPageChars = 3000;

export interface SkillSwitchingOptions {
  task: string;
  /** The skills that the model may load. */
  skills: SkillRegistry;
  activeSkill?: Skill;
  rankOptions: RankOptions;
  /** Activates `skill`, and resolves to its tools. */
  activateSkill(skill: Skill): Promise<AnyTool[]>;
}

/** Builds the catalog for the system prompt, and the tools with which the model changes skills. */
export async function buildSkillCatalog(
  options: SkillSwitchingOptions,
): Promise<{ prompt: string; tools: AnyTool[] }> {
  const allSkills = options.skills.list();
  const listedSkills = await selectCatalogEntries(allSkills, options.task, options.rankOptions);
  const unlistedCount = allSkills.length - listedSkills.length;
  const lines = [
    'Skills. To use one that is not active, call load_skill with its name.',
    ...listedSkills.map(formatCatalogEntry),
  ];
  const names = unlistedCount ? undefined : allSkills.map(({ name }) => name);
  const tools = [createLoadSkillTool(options, names)];
  if (unlistedCount) {
    lines.push(`search_skills finds ${unlistedCount} more.`);
    tools.push(createSearchSkillsTool(allSkills, options.rankOptions));
  }
  return { prompt: lines.join('\n'), tools };
}

/** `names` restricts the argument. It is set only when the prompt lists every skill. */
function createLoadSkillTool({ skills, activateSkill }: SkillSwitchingOptions, names?: string[]) {
  return createBuiltinTool({
    name: 'load_skill',
    description: "Activates a skill: its instructions and tools replace the active skill's.",
    properties: { name: { type: 'string', ...(names && { enum: names }) } },
    required: ['name'],
    async execute(input) {
      const skill = await requireSkill(skills, String(input.name ?? input.skill ?? ''));
      const toolNames = (await activateSkill(skill)).map(({ name }) => name);
      return `Skill ${skill.name} is active. Its tools: ${toolNames.join(', ') || 'none'}.`;
    },
  });
}

function createSearchSkillsTool(skills: readonly Skill[], rankOptions: RankOptions) {
  return createBuiltinTool({
    name: 'search_skills',
    description: 'Lists all skills, best match first.',
    properties: {
      query: { type: 'string' },
      offset: { type: 'integer', description: 'How many results to skip.' },
    },
    required: ['query'],
    async execute({ query, offset }) {
      const ranked = await rankEntries(skills, String(query ?? ''), rankOptions);
      const startIndex = Math.max(0, Number(offset) || 0);
      const page = takeWithinBudget(ranked.slice(startIndex), searchPageChars);
      const endIndex = startIndex + page.length;
      const footer =
        endIndex < skills.length
          ? `${skills.length - endIndex} more from offset ${endIndex}.`
          : 'There are no more.';
      return [...page.map(formatCatalogEntry), footer].join('\n');
    },
  });
}

/** Rewrites a call of a skill's name, which models make as if it were a tool, to `load_skill`. */
export function normalizeSkillCalls(
  calls: ToolCall[],
  tools: readonly AnyTool[],
  { skills, activeSkill }: SkillSwitchingOptions,
): ToolCall[] {
  // If this step already loads the skill, a call of its name is for a tool of the same name.
  const loadedSkills = calls
    .filter(({ name }) => name === 'load_skill')
    .map(({ args }) => skills.find(String(args.name)));
  return calls.map((call) => {
    if (tools.some(({ name }) => name === call.name)) return call;
    const skill = skills.find(call.name);
    if (!skill || skill === activeSkill || loadedSkills.includes(skill)) return call;
    return { ...call, name: 'load_skill', args: { name: skill.name }, brokenArgs: undefined };
  });
}

/** Returns an error if `toolName` belongs to an inactive skill. */
export function createInactiveToolError(
  toolName: string,
  { skills, activeSkill }: SkillSwitchingOptions,
): Error | undefined {
  const owner = skills
    .list()
    .find((skill) => skill !== activeSkill && skill.allowedTools?.includes(toolName));
  if (!owner) return undefined;
  return new AssistantError(
    'bad-tool',
    `${toolName} is not available: it belongs to the skill ${owner.name}, which is not active. Call load_skill first.`,
  );
}
