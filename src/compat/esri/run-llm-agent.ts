import type { AgentState } from '../../agents/agent.js';
import { runAgentLoop } from '../../agents/agent-loop.js';
import type { RunContext } from '../../agents/run-context.js';
import { AssistantError } from '../../utils/errors.js';
import { isRecord, toJson } from '../../utils/json.js';
import { extractJson } from '../../models/read-reply.js';
import { resolveUniqueTools } from '../../tools/unique-names.js';
import { FunctionTool } from '../../tools/function-tool.js';
import type { Schema } from '../../tools/schema.js';
import { createValidationOnlySchema } from '../validation-only-schema.js';
import type { LLMAgentOptions } from './agent-options.js';
import { parseStateKeys, flattenState } from './state-schemas.js';
import { fillTemplate } from './template.js';

/**
 * Creates the tool whose arguments are the structured output. Unlike a forced JSON reply, this
 * works together with other tools on all servers, and lets the model correct invalid output.
 */
const createSubmitTool = async (schema: Schema) =>
  new FunctionTool({
    name: 'submit_result',
    description: 'Gives the final result. Call it once, last.',
    inputSchema: await createValidationOnlySchema(schema),
    resultMode: 'terminal',
    execute: (result) => result,
  });

export async function runLLMAgent<In, Out>(
  options: LLMAgentOptions<In, Out>,
  state: AgentState,
  context: RunContext,
): Promise<Partial<AgentState>> {
  const { name, prompt, inputSchema, outputSchema } = options;
  const values = flattenState(state);
  const input = await parseStateKeys(inputSchema, values, `input of ${name}`);
  const system = fillTemplate(prompt, { ...values, ...input });
  const tools = await resolveUniqueTools(options.tools);
  if (!outputSchema)
    return { ...(await runAgentLoop(context, () => ({ system, tools }), options)) };

  const submitTool = await createSubmitTool(outputSchema);
  const toolChoice = tools.length ? ('required' as const) : { name: submitTool.name };
  // A result that is written as JSON text is parsed below.
  const stepConfig = { system, tools: [...tools, submitTool], toolChoice, allowsTextReply: true };
  const result = await runAgentLoop(context, () => stepConfig, options);
  const calls = context.run.steps.at(-1)?.calls ?? [];
  const submitCall = calls.findLast((call) => call.name === submitTool.name);
  // Another terminal tool, or the loop detector, ended the run.
  if (result.status === 'failed' || (calls.length && !submitCall)) return { ...result };

  const rawOutput = extractJson(result.outputMessage) ?? submitCall?.args;
  if (!isRecord(rawOutput)) {
    throw new AssistantError(
      'agent-failed',
      `${name} has an outputSchema, but the model replied with plain text: ${result.outputMessage.slice(0, 200)}`,
    );
  }
  const output = await parseStateKeys(outputSchema, rawOutput, `output of ${name}`);
  // A parent workflow consumes the output. Otherwise it is shown to the user.
  if (context.options.parentId) return output;
  const jsonBlock = submitCall ? `\`\`\`\`json\n${toJson(output, null, 2)}\n\`\`\`\`` : undefined;
  return { outputMessage: jsonBlock ?? result.outputMessage, ...output };
}
