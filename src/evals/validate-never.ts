import { distance } from 'fastest-levenshtein';
import { loopToolNames } from '../skills/skill.js';
import type { AssistantOptions } from '../assistant/options.js';
import { loadAgentSkills } from '../assistant/agent-registry.js';
import { AssistantError } from '../utils/errors.js';
import { providedToolNames } from '../maps/tools/tool-names.js';
import { normalizeName } from '../utils/words.js';
import { toArray, type Case } from './case-file.js';

async function listSkillToolNames({ agents = [] }: AssistantOptions): Promise<string[]> {
  const registries = await Promise.all(
    agents.map((agent) =>
      loadAgentSkills({
        registration: 'registration' in agent ? agent.registration : agent,
        options: {},
      }),
    ),
  );
  return registries.flatMap(
    (skills) => skills?.list().flatMap(({ allowedTools = [] }) => allowedTools) ?? [],
  );
}

/**
 * Throws for a `never` name that is close to a known tool's, since a typo would be an assertion
 * that cannot fail. Returns a warning for any other unknown name, since an app may have tools that
 * no skill lists.
 */
export async function validateNeverTools(testCase: Case, app: AssistantOptions): Promise<string[]> {
  const names = new Set(testCase.turns.flatMap(({ expect }) => toArray(expect.never)));
  names.delete('*');
  if (!names.size) return [];
  const knownTools = [
    ...Object.keys(testCase.tools),
    ...(await listSkillToolNames(app)),
    ...providedToolNames,
    ...loopToolNames,
  ];
  return [...names]
    .filter((name) => !knownTools.includes(name))
    .map((name) => {
      const warning = `"never" in the case "${testCase.name}" names ${name}, which no skill lists.`;
      const suggestion = knownTools.find(
        (tool) => distance(normalizeName(tool), normalizeName(name)) <= 2,
      );
      if (suggestion)
        throw new AssistantError('bad-settings', `${warning} Did you mean "${suggestion}"?`);
      return warning;
    });
}
