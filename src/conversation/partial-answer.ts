import { updateRun } from './run-reducer.js';
import { replaceBlocks } from './text-blocks.js';
import type { AssistantMessage, Block, PartialAnswer } from './types.js';

function removePartialAnswer(reply: AssistantMessage): [AssistantMessage, PartialAnswer] {
  const steps = (reply.runs ?? []).flatMap((run) =>
    run.steps.filter((step) => !step.complete).map((step) => ({ runId: run.id, step })),
  );
  const isPartial = ({ id }: Block) => steps.some(({ step }) => step.id === id);
  const { blocks = [], content = '' } = reply;
  const runs = reply.runs?.map((run) => ({
    ...run,
    steps: run.steps.filter((step) => step.complete),
  }));
  return [
    replaceBlocks(
      { ...reply, runs },
      blocks.filter((block) => !isPartial(block)),
    ),
    { steps, blocks: blocks.filter(isPartial), contentLength: content.length },
  ];
}

/** Resumes a turn: incomplete steps move to `partialAnswer`, and complete steps stay. */
export function resumeReply(reply: AssistantMessage): AssistantMessage {
  const [next, partialAnswer] = removePartialAnswer(reply);
  return {
    ...next,
    ...(partialAnswer.blocks.length > 0 && { partialAnswer }),
    isStreaming: true,
    status: undefined,
    error: undefined,
    errorCode: undefined,
    errorSubcode: undefined,
  };
}

/** Restores `partialAnswer` when its Retry ended early with less text, and otherwise discards it. */
export function settlePartialAnswer({
  partialAnswer,
  ...reply
}: AssistantMessage): AssistantMessage {
  if (!partialAnswer || reply.status === 'complete') return reply;
  const hasAsMuchText = (reply.content ?? '').length >= partialAnswer.contentLength;
  const hasRunFinished = reply.runs?.some(
    ({ id, result }) => result && partialAnswer.steps.some(({ runId }) => runId === id),
  );
  if (hasAsMuchText || hasRunFinished) return reply;

  let [restored] = removePartialAnswer(reply);
  for (const { runId, step } of partialAnswer.steps)
    restored = updateRun(restored, runId, (run) => ({ ...run, steps: [...run.steps, step] }));
  return replaceBlocks(restored, [...(restored.blocks ?? []), ...partialAnswer.blocks]);
}
