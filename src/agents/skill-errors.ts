// Loaded only when an error is needed, because `suggestName` includes an edit distance library.
import type { SkillRegistry } from '../skills/registry.js';
import type { Skill } from '../skills/skill.js';
import { AssistantError } from '../utils/errors.js';
import { suggestName } from '../utils/suggest-name.js';

const maxListedSkills = 30;

export function createUnknownSkillError(name: string, skills: SkillRegistry): Error {
  const names = skills.list().map((skill) => skill.name);
  const list = names.length <= maxListedSkills ? ` The skills: ${names.join(', ')}.` : '';
  return new AssistantError(
    'bad-skill',
    `There is no skill "${name}".${suggestName(name, names)}${list}`,
  );
}

export function createUnknownToolError(
  skill: Skill,
  toolName: string,
  knownNames: string[],
): Error {
  const message = `Skill "${skill.name}" names an unknown tool, "${toolName}".`;
  return new AssistantError('bad-skill', message + suggestName(toolName, knownNames));
}

/** `loadedNames` are the tools that `skill` has, and `knownNames` those that the agent has. */
export function createMissingToolsError(
  skill: Skill,
  missingNames: string[],
  { loadedNames, knownNames }: { loadedNames: string[]; knownNames: string[] },
): Error {
  const [firstMissing = ''] = missingNames;
  const hint = knownNames.includes(firstMissing)
    ? ` Add "${firstMissing}" to its allowed-tools.`
    : suggestName(firstMissing, [...loadedNames, ...knownNames]);
  return new AssistantError(
    'bad-skill',
    `Skill "${skill.name}" needs tools that this agent does not provide: ${missingNames.join(', ')}.${hint}`,
  );
}
