import { readdirSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { SkillAgent } from '../composition/skill-agent.js';
import { Assistant } from '../composition/assistant.js';
import { AssistantError } from '../utils/errors.js';
import { SkillRegistry } from '../skills/registry.js';
import { FunctionTool } from '../tools/function-tool.js';
import { createHumanInTheLoopToolMiddleware } from '../tools/human-in-the-loop.js';
import { isMainFile, isSkillCandidate } from '../node/disk/file-names.js';
import { findSkills } from '../node/disk/find-skills.js';
import { formatPath } from '../node/disk/paths.js';
import { formatProblem } from '../node/disk/walk.js';
import type { App } from './app.js';
import type { CaseFile, ToolStub } from './case-file.js';

/** Returns `parks.md` or `parks.json` for `parks.cases.yaml`, or else the case file's directory. */
function findSiblingSource(path: string): string {
  const directory = dirname(path);
  const stem = basename(path).replace(/\.?cases\.ya?ml$/i, '');
  const skillFile = readdirSync(directory).find(
    (name) => isSkillCandidate(name) && !isMainFile(name) && parse(name).name === stem,
  );
  return skillFile ? join(directory, skillFile) : directory;
}

function createStubTool(name: string, stub: ToolStub) {
  const results = [...(stub.results ?? [])];
  return new FunctionTool<Record<string, unknown>, unknown>({
    name,
    description: stub.description ?? '',
    inputSchema: { type: 'object', ...stub.parameters },
    resultMode: stub.terminal ? 'terminal' : 'continue',
    middlewares: stub.approval ? [createHumanInTheLoopToolMiddleware()] : [],
    execute() {
      const result = results.length ? results.shift() : stub.result;
      if (result !== undefined && !stub.error) return result;
      throw new Error(stub.error ?? `The case gives no result for ${name}.`);
    },
  });
}

/**
 * Creates a single-agent app from the skills next to a case file and the stub tools of each case.
 */
export function createStandaloneApp({ path, skills: skillPaths }: CaseFile): App {
  const scanResults = (skillPaths.length ? skillPaths : [findSiblingSource(path)]).map(findSkills);
  const skills = scanResults.flatMap((source) => source.skills);
  const errors = scanResults.flatMap(({ problems }) => problems.map(formatProblem));
  if (!skills.length)
    errors.push(
      `${formatPath(path)}: No skill was found next to this file. Specify one in "skills", or a module in "app" or --app.`,
    );
  if (errors.length) throw new AssistantError('bad-skill', errors.join('\n'));

  const listedTools = skills.flatMap(({ allowedTools = [] }) => allowedTools);
  const defaultStubs = listedTools
    .filter((name) => /^[\w-]{1,64}$/.test(name))
    .map((name) => [name, {}]);
  return {
    Assistant,
    createOptions({ tools }) {
      const stubs: Record<string, ToolStub> = { ...Object.fromEntries(defaultStubs), ...tools };
      const agent = new SkillAgent({
        name: 'Assistant',
        registry: new SkillRegistry(skills),
        tools: Object.entries(stubs).map(([name, stub]) => createStubTool(name, stub)),
      });
      return { agents: [agent] };
    },
  };
}
