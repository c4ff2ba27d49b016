import type { AgentState } from '../../agents/agent.js';
import type { RunContext } from '../../agents/run-context.js';
import { isRecord, toText } from '../../utils/json.js';
import type { FunctionAgentOptions } from './agent-options.js';
import { parseStateKeys, flattenState } from './state-schemas.js';
import type { AgentData } from './types.js';

export async function runFunctionAgent<In, Out>(
  { name, execute, inputSchema, outputSchema }: FunctionAgentOptions<In, Out>,
  state: AgentState,
  context: RunContext,
): Promise<Partial<AgentState>> {
  const input = await parseStateKeys(inputSchema, flattenState(state), `input of ${name}`);
  const output: unknown = await execute(
    { ...state, ...input } as AgentData<In>,
    context.createConfig(),
  );
  if (!isRecord(output)) return output == null ? {} : { outputMessage: toText(output) };
  return { ...output, ...(await parseStateKeys(outputSchema, output, `output of ${name}`)) };
}
