import { isCallUnsettled } from '../conversation/run-reducer.js';
import type { Step, ToolCall } from '../conversation/types.js';
import type { ChatModel, ModelRequest, ModelTier } from '../models/chat-model.js';
import { readReply, type ModelReply } from '../models/read-reply.js';
import { toAction, type Action } from '../skills/action.js';
import type { AnyTool } from '../tools/function-tool.js';
import type { MaybePromise } from '../utils/async.js';
import { AssistantError, hasCode } from '../utils/errors.js';
import { createId } from '../utils/ids.js';
import { toText } from '../utils/json.js';
import { limits } from '../utils/limits.js';
import {
  composeWrappers,
  type AgentMiddleware,
  type ModelCallRequest,
} from './agent-middleware.js';
import type { AgentResult } from './agent.js';
import { executeToolCall } from './execute-tool-call.js';
import { retryOnContextOverflow } from './history-budget.js';
import type { RunContext } from './run-context.js';
import { StuckDetector, type Recovery, type StuckDetectorOptions } from './stuck-detector.js';

/** The system prompt and tools of one step. */
export interface StepConfig extends Pick<ModelRequest, 'system' | 'toolChoice' | 'responseSchema'> {
  tools: readonly AnyTool[];
  /** Accepts a reply with no call although `toolChoice` is set. */
  allowsTextReply?: boolean;
  /** Rewrites the reply's calls before they are recorded. */
  normalizeCalls?(calls: ToolCall[]): ToolCall[];
  /** Returns a specific error for a `name` that is not in `tools`, if there is one. */
  createUnavailableToolError?(name: string): Error | undefined;
}

export interface LoopOptions {
  /** Selects one of the assistant's `models`. */
  modelTier?: ModelTier;
  /** Overrides the assistant's models. */
  model?: ChatModel;
  /** The maximum number of model calls in one run. */
  maxSteps?: number;
  /** Options for loop detection, or `false` to disable it. */
  stuckDetector?: StuckDetectorOptions | false;
  middlewares?: AgentMiddleware[];
}

/**
 * The agent loop. Each iteration executes the unsettled calls of the last step, then requests the
 * next step from the model. The transcript is its only state, so Retry and an approval after a
 * reload resume a run by calling this function again.
 */
export async function runAgentLoop(
  context: RunContext,
  getStepConfig: () => MaybePromise<StepConfig>,
  options: LoopOptions,
): Promise<AgentResult> {
  const { maxSteps = limits.steps, stuckDetector, middlewares } = options;
  const detector = stuckDetector === false ? undefined : new StuckDetector(stuckDetector);
  const actions: Action[] = [];
  const getBlocks = () => context.reply.blocks ?? [];
  // Blocks do not record their run, so a resumed run counts every block of the reply as its own.
  let hasAddedBlock =
    context.run.steps.length > 0 && getBlocks().some(({ type }) => type !== 'text');

  for (let modelCallCount = 0; ; modelCallCount++) {
    const lastStep = context.run.steps.at(-1);
    if (lastStep && !lastStep.calls.length)
      return { outputMessage: lastStep.text, status: 'success' };

    // Sequential, because a call may depend on a skill or a resource that an earlier one added.
    const valuesByCallId = new Map<string, unknown>();
    for (const call of lastStep?.calls.filter(isCallUnsettled) ?? []) {
      const blockCount = getBlocks().length;
      const stepConfig = await getStepConfig();
      const getTool = (name: string) => requireTool(stepConfig, name);
      valuesByCallId.set(call.id, await executeToolCall(context, call, { getTool, middlewares }));
      hasAddedBlock ||= getBlocks().length > blockCount;
    }
    context.signal.throwIfAborted();

    const settledStep = context.run.steps.at(-1);
    if (settledStep) {
      const terminalOutput = getTerminalOutput(settledStep, valuesByCallId);
      if (terminalOutput !== undefined) return { outputMessage: terminalOutput, status: 'success' };

      let recovery: Recovery | undefined;
      for (const call of settledStep.calls) {
        actions.push(toAction(call));
        // A step from before a Retry does not trigger a recovery.
        if (modelCallCount > 0) recovery ??= detector?.check(actions);
      }
      if (recovery) {
        const { tool, strategy, message } = recovery;
        context.emit({ type: 'logged', text: `Loop detected at ${tool}: ${strategy}` });
        if (strategy === 'escalate') return { outputMessage: message, status: 'failed' };
        context.emit({ type: 'step-advised', stepId: settledStep.id, advice: message });
      }
    }

    if (modelCallCount >= maxSteps) {
      throw new AssistantError(
        'too-many-steps',
        `${context.options.agent.name} stopped at its limit of ${maxSteps} steps (maxSteps) before it had finished.`,
      );
    }
    // After a tool has added its own block, the model may have nothing to add.
    await generateStep(context, await getStepConfig(), options, {
      allowsEmptyReply: hasAddedBlock,
    });
  }
}

/** Calls the model, and records its reply as the run's next step. */
async function generateStep(
  context: RunContext,
  stepConfig: StepConfig,
  options: LoopOptions,
  { allowsEmptyReply }: { allowsEmptyReply: boolean },
): Promise<void> {
  const { middlewares = [] } = options;
  const { system, toolChoice, responseSchema } = stepConfig;
  const model = options.model ?? (await context.resolveModel(options.modelTier));
  const tools = await Promise.all(stepConfig.tools.map((tool) => context.getToolSpec(tool)));
  const stepId = createId();
  const source = {
    messages: context.conversation.messages,
    replyId: context.reply.id,
    run: context.run,
    stepCache: context.stepCache,
    priorSteps: context.options.priorSteps,
  };
  const callWithMiddleware = composeWrappers(
    middlewares.map(({ wrapModelCall }) => wrapModelCall),
    // Middleware that was written for LangChain may substitute a LangChain model, which is ignored.
    (request: ModelCallRequest) =>
      callModel(
        context,
        stepId,
        stepConfig,
        isChatModel(request.model) ? request : { ...request, model },
      ),
  );

  context.emit({ type: 'step-start', stepId });
  const reply = await retryOnContextOverflow(context, model, source, async (messages) => {
    const request = { model, system, messages, tools, toolChoice, responseSchema };
    for (const { beforeModel } of middlewares) await beforeModel?.(request);
    try {
      return await callWithMiddleware(request);
    } catch (error) {
      // Usage reveals a truncated prompt only after the text has streamed, so the text is discarded.
      if (hasCode(error, 'context-overflow') && context.run.steps.at(-1)?.text) {
        const emptyStep = { id: stepId, text: '', calls: [], complete: false };
        context.emit({ type: 'step-end', step: emptyStep });
      }
      throw error;
    }
  });
  for (const { afterModel } of middlewares.toReversed()) await afterModel?.(reply);

  if (!reply.text && !reply.calls.length && !allowsEmptyReply)
    throw new AssistantError('endpoint-failed', 'The model sent an empty answer.');
  const calls = stepConfig.normalizeCalls?.(reply.calls) ?? reply.calls;
  context.emit({ type: 'step-end', step: { ...reply, calls, id: stepId, complete: true } });
}

/** Sends `request` to `model`, and streams the reply into the step `stepId`. */
async function callModel(
  context: RunContext,
  stepId: string,
  { allowsTextReply, responseSchema }: StepConfig,
  { model, ...request }: ModelCallRequest,
): Promise<ModelReply> {
  const read =
    request.toolChoice && !allowsTextReply
      ? (await import('../models/read-required-call.js')).readRequiredCall
      : readReply;
  return read(model, request, {
    signal: context.signal,
    purpose: 'agent',
    trace: (event) => context.emit(event),
    onDelta(kind, text) {
      // Structured output is data for the caller, so it is not streamed to the user.
      if (responseSchema && kind !== 'reasoning') return;
      context.emit({ type: `${kind}-delta`, stepId, text });
    },
  });
}

function isChatModel(model: ChatModel | undefined): boolean {
  return typeof model?.stream === 'function' && !('invoke' in model);
}

function requireTool({ tools, createUnavailableToolError }: StepConfig, name: string): AnyTool {
  const tool = tools.find((candidate) => candidate.name === name);
  if (tool) return tool;
  const names = tools.map((candidate) => candidate.name).join(', ') || 'none';
  throw (
    createUnavailableToolError?.(name) ??
    new AssistantError('bad-tool', `Unknown tool "${name}". The tools on offer: ${names}.`)
  );
}

/**
 * Returns the run's output if the terminal calls of `step` end the run. They do not if any call
 * failed or returned a non-terminal result, which the model must read first.
 */
function getTerminalOutput(step: Step, valuesByCallId: Map<string, unknown>): string | undefined {
  const terminalCalls = step.calls.filter((call) => call.terminal);
  const needsModel = (call: ToolCall) =>
    call.status !== 'done' || !(call.terminal || call.name === 'load_skill');
  if (!terminalCalls.length || step.calls.some(needsModel)) return undefined;

  // The recorded `result` may be truncated, so it is used only for calls from before a resume.
  const outputs = terminalCalls.map(({ id, result }) =>
    toText(valuesByCallId.get(id) ?? (result === 'null' ? '' : result)),
  );
  return outputs.join('\n\n').slice(0, limits.answerChars);
}
