import type { ReplyEvent, RunEvent } from './events.js';
import { resumeReply, settlePartialAnswer } from './partial-answer.js';
import { reduceRun, settleRun, updateCall, updateRun } from './run-reducer.js';
import { mergeShared } from './shared-data.js';
import { appendBlockText, replaceBlocks, setBlockText } from './text-blocks.js';
import type { AssistantMessage, Interrupt } from './types.js';
import { toStableJson } from '../utils/json.js';

/** Identifies what an interrupt displays. A stored answer is replayed only if the fingerprints match. */
export function getInterruptFingerprint({
  kind,
  message,
  options,
  tool,
}: Omit<Interrupt, 'id'>): string {
  return toStableJson([kind, message, options, tool]);
}

function applyRunEvent(reply: AssistantMessage, event: RunEvent & { runId: string }) {
  const run = reply.runs?.find(({ id }) => id === event.runId);
  const next = updateRun(reply, event.runId, (current) => reduceRun(current, event));
  if (!run || run.parentId) return next;

  switch (event.type) {
    case 'text-delta':
      return appendBlockText(next, event.stepId, event.text);
    case 'step-end':
      return setBlockText(next, event.step.id, event.step.text);
    case 'run-end': {
      const { output } = event.result;
      return output === run.steps.at(-1)?.text ? next : setBlockText(next, run.id, output);
    }
    default:
      return next;
  }
}

export function reduceReply(
  reply: AssistantMessage,
  event: ReplyEvent | (RunEvent & { runId: string }),
): AssistantMessage {
  switch (event.type) {
    case 'routed':
      return { ...reply, route: event.route };
    case 'run-start':
      return { ...reply, runs: [...(reply.runs ?? []), event.run] };
    case 'block-added':
      return replaceBlocks(reply, [...(reply.blocks ?? []), event.block]);
    case 'logged':
      return { ...reply, log: [...(reply.log ?? []), event.text] };
    case 'shared':
      return { ...reply, shared: mergeShared(reply.shared, event.shared) };
    case 'question-asked': {
      const { interrupt } = event;
      return updateRun({ ...reply, interrupt }, interrupt.runId, (run) =>
        updateCall(run, interrupt.callId, ({ status }) => ({
          status: status === 'pending' ? 'waiting' : status,
        })),
      );
    }
    case 'question-refused':
      return { ...reply, interrupt: reply.interrupt && { ...reply.interrupt, error: event.error } };
    case 'question-answered': {
      const { key, runId } = event.interrupt;
      const record = { asked: getInterruptFingerprint(event.interrupt), answer: event.answer };
      return updateRun({ ...reply, interrupt: undefined }, runId, (run) =>
        key ? { ...run, answers: { ...run.answers, [key]: record } } : run,
      );
    }
    case 'undo-changed':
      return { ...reply, undo: event.undo };
    case 'feedback-given':
      return { ...reply, feedback: event.feedback };
    case 'turn-resume':
      return resumeReply(reply);
    case 'turn-end':
      return settlePartialAnswer({
        ...reply,
        isStreaming: false,
        interrupt: undefined,
        status: event.status,
        error: event.error?.message,
        errorCode: event.error?.name === 'AssistantError' ? event.error.code : undefined,
        errorSubcode: event.error?.subcode,
        runs: reply.runs?.map((run) => settleRun(run, event.status)),
      });
    default:
      return applyRunEvent(reply, event);
  }
}
