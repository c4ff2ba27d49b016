import type { ToolCallOutcome } from '../conversation/events.js';
import type { AgentRun, ToolCall } from '../conversation/types.js';
import { formatToolResult } from '../tools/format-result.js';
import type { AnyTool, ToolOutput } from '../tools/function-tool.js';
import { declinedCallMessage } from '../tools/interrupts.js';
import { collectWarnings, normalizeWarnings } from '../tools/warnings.js';
import { raceWithSignal } from '../utils/async.js';
import { AssistantError, getErrorMessage, hasCode } from '../utils/errors.js';
import { cloneJson, toStableJson } from '../utils/json.js';
import { composeWrappers, type AgentMiddleware, type ToolCallRequest } from './agent-middleware.js';
import type { RunContext } from './run-context.js';

export interface ToolCallOptions {
  /** Returns the tool, or throws the reason why `name` cannot be called in this step. */
  getTool(name: string): AnyTool;
  middlewares?: readonly AgentMiddleware[];
  /** Stores the tool's untruncated value in the transcript, for later steps that refer to it. */
  keepValue?: boolean;
}

/**
 * Executes `call`, emits its `tool-end` event, and resolves to the tool's untruncated value. An
 * error becomes the call's result, which the model can act on. Rejects only if the turn is aborted.
 */
export async function executeToolCall(
  context: RunContext,
  call: ToolCall,
  { getTool, middlewares = [], keepValue }: ToolCallOptions,
): Promise<unknown> {
  const { id: callId, name } = call;
  const initialRunCount = context.reply.runs?.length ?? 0;
  const initialResourceCount = context.conversation.sharedResources.length;
  const getNewRuns = () => context.reply.runs?.slice(initialRunCount) ?? [];
  let startTime: number | undefined;
  let output: ToolOutput | undefined;
  let outcome: ToolCallOutcome;

  try {
    const tool = getTool(name);
    validateCall(call, context.reply.runs ?? []);
    const callWithMiddleware = composeWrappers(
      middlewares.map(({ wrapToolCall }) => wrapToolCall),
      ({ toolCall, config }: ToolCallRequest) =>
        tool.call(toolCall.args, config, async (input) => {
          await context.startToolCall(callId, name, input);
          startTime = performance.now();
        }),
    );
    // `args` is cloned, so that a tool that mutates its input cannot change the transcript.
    const toolCall = { id: callId, name, args: cloneJson(call.args) };
    const config = context.createConfig(callId);
    output = await raceWithSignal(callWithMiddleware({ toolCall, config }), context.signal);

    context.share(output.artifact?.sharedStatePatch, output.artifact?.sharedResourceAdditions);
    const terminal = tool.resultMode === 'terminal' || undefined;
    outcome = { status: 'done', result: formatToolResult(output.content), terminal };
  } catch (error) {
    context.signal.throwIfAborted();
    // These usually indicate a bug in the tool, which the model's reply would hide from the developer.
    if (error instanceof TypeError || error instanceof ReferenceError)
      console.error(`The tool ${name} threw.`, error);
    outcome = toErrorOutcome(error, getNewRuns());
  }

  const { content, artifact } = output ?? {};
  const resources = context.conversation.sharedResources
    .slice(initialResourceCount)
    .map(({ id, kind, description }) => ({ id, kind, description }));
  context.emit({
    type: 'tool-end',
    callId,
    name,
    ...outcome,
    warnings: normalizeWarnings([
      collectWarnings(filterDescendants(getNewRuns(), context.runId)),
      context.pendingWarnings.splice(0),
      artifact?.warnings,
    ]),
    keptValue: keepValue ? cloneJson(content) : undefined,
    resources: resources.length ? resources : undefined,
    durationMs: startTime === undefined ? undefined : performance.now() - startTime,
    value: artifact && 'value' in artifact ? artifact.value : content,
  });
  return content;
}

function listCalls(runs: readonly AgentRun[]): ToolCall[] {
  return runs.flatMap(({ steps }) => steps.flatMap(({ calls }) => calls));
}

/** Serializes `args` so that key order, letter case, whitespace, quoting and nulls are ignored. */
function getArgumentsKey(args: unknown): string | undefined {
  return toStableJson(args, (_key, value) =>
    typeof value === 'object' ? (value ?? undefined) : String(value).trim().toLowerCase(),
  );
}

/** Throws if the arguments did not parse, or if the user declined an equal call in `runs`. */
function validateCall({ name, args, brokenArgs }: ToolCall, runs: readonly AgentRun[]): void {
  if (brokenArgs !== undefined) {
    const message = `The arguments are not a valid JSON object: ${brokenArgs}`;
    throw new AssistantError('bad-arguments', message);
  }
  // `result` distinguishes the user's decline from an interrupt that Stop closed.
  const isEqualDeclinedCall = (earlier: ToolCall) =>
    earlier.name === name &&
    earlier.status === 'declined' &&
    earlier.result === declinedCallMessage &&
    [earlier.args, earlier.editedArgs].map(getArgumentsKey).includes(getArgumentsKey(args));
  if (runs.some(({ steps }) => steps.some(({ calls }) => calls.some(isEqualDeclinedCall))))
    throw new AssistantError('declined', declinedCallMessage);
}

/** The result lists the calls that `nestedRuns` completed, so that the model does not repeat them. */
function toErrorOutcome(error: unknown, nestedRuns: readonly AgentRun[]): ToolCallOutcome {
  if (hasCode(error, 'declined')) return { status: 'declined', result: error.message };
  const completedNames = listCalls(nestedRuns)
    .filter(({ status }) => status === 'done')
    .map(({ name }) => name);
  let result = `Error: ${getErrorMessage(error)}`;
  if (completedNames.length)
    result += `\nBefore that, these had already run: ${completedNames.join(', ')}.`;
  return { status: 'failed', result: formatToolResult(result) };
}

/** Returns the `runs` that descend from `ancestorId`. A parent always precedes its children. */
function filterDescendants(runs: readonly AgentRun[], ancestorId: string): AgentRun[] {
  const ids = new Set<string | undefined>([ancestorId]);
  for (const { id, parentId } of runs) {
    if (ids.has(parentId)) ids.add(id);
  }
  return runs.filter(({ id }) => ids.has(id));
}
