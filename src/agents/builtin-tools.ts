import type { JsonSchema } from '../conversation/types.js';
import type { SkillFiles } from '../skills/skill.js';
import { FunctionTool, type AnyTool } from '../tools/function-tool.js';
import type { RunConfig } from '../tools/run-config.js';
import { createStandardSchema } from '../tools/schema.js';

const maxListedFiles = 50;

interface BuiltinToolOptions {
  name: string;
  description: string;
  properties: Record<string, JsonSchema>;
  required: string[];
  execute(input: Record<string, unknown>, config?: RunConfig): unknown;
}

/** Creates a tool whose `execute` coerces its own arguments, so that no validator is loaded. */
export function createBuiltinTool({
  properties,
  required,
  ...options
}: BuiltinToolOptions): AnyTool {
  const jsonSchema = { type: 'object', properties, required };
  const inputSchema = createStandardSchema(jsonSchema, (value) => ({ value }));
  return new FunctionTool({ ...options, inputSchema });
}

export const listSharedResourcesTool = createBuiltinTool({
  name: 'listSharedResources',
  description: 'Lists the shared resources, whose ids other tools take.',
  properties: { kinds: { type: 'array', items: { type: 'string' } } },
  required: [],
  execute({ kinds }, config) {
    const requestedKinds = [kinds ?? []].flat();
    return (config?.state?.agentExecutionContext.sharedResources ?? [])
      .filter(({ kind }) => !requestedKinds.length || requestedKinds.includes(kind))
      .map(({ id, kind, description }) => ({ id, kind, description }));
  },
});

export function createReadSkillFileTool(files: SkillFiles, paths: string[]): AnyTool {
  return createBuiltinTool({
    name: 'read_skill_file',
    description: `Reads a file of the active skill: ${paths.slice(0, maxListedFiles).join(', ')}`,
    properties: { path: { type: 'string' } },
    required: ['path'],
    execute: ({ path }, config) => files.read(String(path ?? ''), config?.signal),
  });
}
