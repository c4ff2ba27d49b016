import { isCallUnsettled } from '../conversation/run-reducer.js';
import type { ToolCall } from '../conversation/types.js';
import { parseIfJson } from '../skills/action.js';
import { getStepToolName, type Skill } from '../skills/skill.js';
import { listReferencePaths, resolveReferences } from '../skills/steps/references.js';
import { parseInputs, planSteps } from '../skills/steps/step-inputs.js';
import type { AnyTool } from '../tools/function-tool.js';
import {
  createInterruptRequest,
  formatDeclinedRun,
  requestUserInput,
} from '../tools/interrupts.js';
import { parseWithSchema } from '../tools/schema.js';
import { createId } from '../utils/ids.js';
import { cloneJson, isRecord, toJson } from '../utils/json.js';
import type { AgentMiddleware } from './agent-middleware.js';
import type { AgentResult } from './agent.js';
import { executeToolCall } from './execute-tool-call.js';
import type { RunContext } from './run-context.js';

type StepPlan = ReturnType<typeof planSteps>;
type Inputs = Record<string, unknown>;

/**
 * Runs the steps of `skill` in order, without a model. Like the agent loop, it resumes from the
 * transcript. `tools` must contain the tool of every step.
 */
export async function runSkillSteps(
  context: RunContext,
  skill: Skill,
  tools: AnyTool[],
  middlewares?: AgentMiddleware[],
): Promise<AgentResult> {
  const getTool = (name?: string) => tools.find((tool) => tool.name === name) as AnyTool;
  const listCalls = () => context.run.steps.flatMap((step) => step.calls);
  const listCompletedCalls = () => listCalls().filter(({ status }) => status === 'done');
  const getLastCall = () => listCalls().at(-1) as ToolCall;

  const steps = skill.steps ?? [];
  const specs = await Promise.all(steps.map((step) => getTool(getStepToolName(step)).spec()));
  const plan = planSteps(skill, specs);
  const inputs = await collectInputs(context, skill, plan);
  if (!inputs) return { outputMessage: formatDeclinedRun(skill.name), status: 'failed' };

  for (let index = listCompletedCalls().length; index < steps.length; index++) {
    const name = specs[index]?.name ?? '';
    if (needsNewCall(listCalls().at(-1)))
      appendCall(context, name, resolveArguments(plan, index, inputs, listCompletedCalls()));
    context.signal.throwIfAborted();

    if (isCallUnsettled(getLastCall())) {
      const keepValue = listReferencePaths(plan.args).some((path) =>
        path.startsWith(`steps.${index}.`),
      );
      await executeToolCall(context, getLastCall(), { getTool, middlewares, keepValue });
    }

    const { status, result } = getLastCall();
    if (status !== 'done') {
      const reason = status === 'declined' ? 'You declined it.' : result;
      const outputMessage = `Stopped at step ${index + 1} of ${steps.length}, \`${name}\`. ${reason}`;
      return { outputMessage, status: 'failed' };
    }
  }
  return { outputMessage: formatFinalResult(getLastCall(), skill), status: 'success' };
}

/** Parses the inputs from the command, or else shows a form. Returns `undefined` if it is declined. */
async function collectInputs(
  context: RunContext,
  { name, description }: Skill,
  { schema, defaults }: StepPlan,
): Promise<Inputs | undefined> {
  const commandInputs = parseInputs(context.options.task, schema);
  let inputs: unknown = await parseWithSchema(schema, commandInputs).catch(() => undefined);
  if (!inputs) {
    const values = { ...cloneJson(defaults), ...commandInputs };
    const form = { kind: 'form', id: name, message: description, schema, values };
    const request = await createInterruptRequest(form, { resumable: true });
    inputs = await requestUserInput(request, context.createConfig());
  }
  return isRecord(inputs) ? { ...defaults, ...inputs } : undefined;
}

/** A call that settled without starting, as after Stop, is replaced. A started call is never repeated. */
function needsNewCall(lastCall?: ToolCall): boolean {
  if (!lastCall || lastCall.status === 'done') return true;
  return !isCallUnsettled(lastCall) && !lastCall.started;
}

function resolveArguments(
  plan: StepPlan,
  stepIndex: number,
  inputs: Inputs,
  completedCalls: ToolCall[],
): ToolCall['args'] {
  const steps = completedCalls.map(({ value, resources = [] }) => ({
    result: value,
    resources: resources.map(({ id }) => id),
  }));
  const args = resolveReferences(plan.args[stepIndex], { inputs, steps }) as ToolCall['args'];
  for (const { step, name } of plan.optional) {
    if (step === stepIndex && name in inputs) args[name] = inputs[name];
  }
  return args;
}

/** Records a step with one pending call, as a model reply would. */
function appendCall(context: RunContext, name: string, args: ToolCall['args']): void {
  const stepId = createId();
  const call: ToolCall = { id: createId(), name, args, status: 'pending' };
  context.emit({ type: 'step-start', stepId });
  context.emit({ type: 'step-end', step: { id: stepId, text: '', complete: true, calls: [call] } });
}

/** Formats a result for the user: text unchanged, and structured data in a code block. */
function formatFinalResult({ result = '' }: ToolCall, skill: Skill): string {
  const value = parseIfJson(result);
  if (typeof value === 'object' && value)
    return `\`\`\`\`json\n${toJson(value, null, 2)}\n\`\`\`\``;
  return result && value !== null ? result : `Ran ${skill.name}.`;
}
