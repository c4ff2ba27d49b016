import type { ToolCallOutcome, RunEvent } from './events.js';
import type { AgentRun, AssistantMessage, Step, ToolCall, TurnStatus } from './types.js';

export const isCallUnsettled = ({ status }: ToolCall) =>
  status === 'pending' || status === 'waiting' || status === 'running';

export function updateRun(
  reply: AssistantMessage,
  runId: string | undefined,
  update: (run: AgentRun) => AgentRun,
): AssistantMessage {
  if (!runId) return reply;
  return { ...reply, runs: reply.runs?.map((run) => (run.id === runId ? update(run) : run)) };
}

function updateStep(
  run: AgentRun,
  stepId: string,
  getChanges: (step: Step) => Partial<Step>,
): AgentRun {
  const index = run.steps.findLastIndex(({ id }) => id === stepId);
  const step = run.steps[index];
  return step ? { ...run, steps: run.steps.with(index, { ...step, ...getChanges(step) }) } : run;
}

/** Searches only the last step, because earlier steps have no unsettled calls. */
export function updateCall(
  run: AgentRun,
  callId: string | undefined,
  getChanges: (call: ToolCall) => Partial<ToolCall>,
): AgentRun {
  const step = run.steps.at(-1);
  if (!step || !callId) return run;
  return updateStep(run, step.id, ({ calls }) => ({
    calls: calls.map((call) => (call.id === callId ? { ...call, ...getChanges(call) } : call)),
  }));
}

export function reduceRun(run: AgentRun, event: RunEvent): AgentRun {
  switch (event.type) {
    case 'context-loaded':
      return { ...run, context: event.context };
    case 'skill-activated':
      return { ...run, skill: { name: event.name, reason: event.reason } };
    case 'metadata-updated':
      return { ...run, metadata: { ...run.metadata, ...event.metadata } };
    case 'warnings-updated':
      return { ...run, warnings: event.warnings };
    case 'step-start':
      return {
        ...run,
        steps: [...run.steps, { id: event.stepId, text: '', calls: [], complete: false }],
      };
    case 'text-delta':
      return updateStep(run, event.stepId, ({ text }) => ({ text: text + event.text }));
    case 'reasoning-delta':
      return updateStep(run, event.stepId, ({ reasoning = '' }) => ({
        reasoning: reasoning + event.text,
      }));
    case 'step-end':
      return updateStep(run, event.step.id, () => event.step);
    case 'step-advised':
      return updateStep(run, event.stepId, () => ({ advice: event.advice }));
    case 'tool-edited':
      return updateCall(run, event.callId, () => ({ editedArgs: event.args }));
    case 'tool-start':
      return updateCall(run, event.callId, () => ({ status: 'running', started: true }));
    case 'tool-end': {
      const { status, result, warnings, resources, terminal, durationMs, keptValue: value } = event;
      return updateCall(run, event.callId, () => ({
        status,
        result,
        warnings,
        resources,
        terminal,
        durationMs,
        value,
      }));
    }
    case 'run-end':
      return { ...run, result: event.result };
  }
}

function getAbortedCallOutcome(call: ToolCall, turnStatus: TurnStatus): ToolCallOutcome {
  if (call.status === 'waiting') {
    return { status: 'declined', result: 'Not approved by the user, so it did not run.' };
  }
  if (call.status === 'pending') return { status: 'cancelled', result: 'Cancelled before it ran.' };
  return turnStatus === 'interrupted'
    ? {
        status: 'unknown',
        result:
          'Outcome unknown: the page closed while this ran. Do not run it again unless the user asks.',
      }
    : { status: 'cancelled', result: 'Cancelled while it ran. It may have had an effect.' };
}

/** Gives every unsettled call a result, so that a turn which ends early leaves a valid history. */
export function settleRun(run: AgentRun, turnStatus: TurnStatus): AgentRun {
  const unsettledCalls = run.steps.at(-1)?.calls.filter(isCallUnsettled) ?? [];
  return unsettledCalls.reduce(
    (next, { id }) => updateCall(next, id, (call) => getAbortedCallOutcome(call, turnStatus)),
    run,
  );
}
