import type { ReplyEvent, RunEvent } from '../conversation/events.js';
import { getInterruptFingerprint } from '../conversation/reply-reducer.js';
import type { AssistantMessage, Interrupt } from '../conversation/types.js';
import { declinedCallMessage, formatDeclinedRun } from '../tools/interrupts.js';
import type { InterruptRequest } from '../tools/run-config.js';
import { raceWithSignal } from '../utils/async.js';
import { getErrorMessage } from '../utils/errors.js';
import { createId } from '../utils/ids.js';

/** Identifies the code that raised an interrupt. Only an interrupt with a `key` survives a reload. */
export type InterruptSource = Pick<Interrupt, 'agentId' | 'runId' | 'callId' | 'key'>;

/** The user's answer to an interrupt that was restored from storage. */
export interface RestoredAnswer {
  answer: unknown;
}

/** The reply that an `InterruptQueue` reads and appends events to. */
export interface InterruptTarget {
  readonly signal: AbortSignal;
  readonly reply: AssistantMessage;
  emit(event: ReplyEvent | RunEvent, runId?: string): void;
  commit(): Promise<void>;
}

/**
 * The interrupt state machine of one turn. Interrupts are shown one at a time, and each emits
 * `question-asked`, then `question-refused` for each invalid answer, then `question-answered`.
 *
 * After a reload, the answer arrives before any code is waiting for it. The turn then runs again
 * with `restoredAnswer`, which is consumed when the same interrupt is raised a second time.
 */
export class InterruptQueue {
  readonly #target: InterruptTarget;
  #restoredAnswer?: RestoredAnswer;
  #resolveAnswer?: (answer: unknown) => void;
  #lastRequest: Promise<unknown> = Promise.resolve();

  constructor(target: InterruptTarget, restoredAnswer?: RestoredAnswer) {
    this.#target = target;
    this.#restoredAnswer = restoredAnswer;
  }

  /** Shows `request` after all earlier ones, and resolves to the first valid answer's value. */
  enqueue(request: InterruptRequest, source: InterruptSource): Promise<unknown> {
    const result = this.#lastRequest.then(() => this.#processRequest(request, source));
    this.#lastRequest = result.catch(() => {});
    return result;
  }

  /** Returns false if no interrupt is waiting, as on the second click of a double click. */
  submitAnswer(answer: unknown): boolean {
    const resolveAnswer = this.#resolveAnswer;
    this.#resolveAnswer = undefined;
    resolveAnswer?.(answer);
    return Boolean(resolveAnswer);
  }

  /**
   * Applies a restored answer of `false` before any code runs. The decline must apply even if the
   * interrupt is not raised again, as with middleware that only confirms large deletions.
   */
  applyRestoredDecline(): void {
    const target = this.#target;
    const { interrupt, runs } = target.reply;
    const run = runs?.find(({ id }) => id === interrupt?.runId);
    if (!interrupt || !run || this.#restoredAnswer?.answer !== false) return;

    this.#restoredAnswer = undefined;
    target.emit({ type: 'question-answered', interrupt, answer: false }, run.id);
    const { callId, tool } = interrupt;
    if (callId) {
      const outcome = { status: 'declined', result: declinedCallMessage } as const;
      target.emit({ type: 'tool-end', callId, name: tool?.name ?? '', ...outcome }, run.id);
    } else {
      const output = formatDeclinedRun(run.agentName);
      target.emit({ type: 'run-end', result: { output, status: 'failed' } }, run.id);
    }
  }

  /**
   * Closes the restored interrupt of `callId` if the call is about to run without raising it again.
   *
   * @throws Unless the answer is `true`, since nothing can apply any other answer to the call.
   */
  closeRestoredInterrupt(callId: string): void {
    const { interrupt } = this.#target.reply;
    if (!this.#restoredAnswer || interrupt?.callId !== callId) return;

    const { answer } = this.#restoredAnswer;
    this.#restoredAnswer = undefined;
    this.#target.emit({ type: 'question-answered', interrupt, answer }, interrupt.runId);
    if (answer !== true)
      throw new Error("It did not run: the user's answer could no longer be applied.");
  }

  async #processRequest(request: InterruptRequest, source: InterruptSource): Promise<unknown> {
    const target = this.#target;
    target.signal.throwIfAborted();
    const { key, runId } = source;
    const { runs, interrupt: openInterrupt } = target.reply;
    const interrupt: Interrupt = { ...request.interrupt, ...source, id: createId() };
    const fingerprint = getInterruptFingerprint(interrupt);

    // Answered before a Retry or a reload.
    const recorded = key ? runs?.find(({ id }) => id === runId)?.answers?.[key] : undefined;
    if (recorded?.asked === fingerprint) return request.accept(recorded.answer);

    const restored = this.#restoredAnswer;
    this.#restoredAnswer = undefined;
    if (
      key &&
      openInterrupt?.key === key &&
      getInterruptFingerprint(openInterrupt) === fingerprint
    ) {
      const answer = restored ? Promise.resolve(restored.answer) : this.#waitForAnswer();
      return this.#acceptAnswer(request, openInterrupt, answer);
    }

    // The wait starts before the event, because a listener may answer synchronously.
    const answer = this.#waitForAnswer();
    target.emit({ type: 'question-asked', interrupt }, runId);
    return this.#acceptAnswer(request, interrupt, answer);
  }

  /** Validates `pendingAnswer`, and waits for another for as long as `request` rejects it. */
  async #acceptAnswer(
    request: InterruptRequest,
    interrupt: Interrupt,
    pendingAnswer: Promise<unknown>,
  ): Promise<unknown> {
    const target = this.#target;
    const answer = await pendingAnswer;
    let value: unknown;
    try {
      value = await request.accept(answer);
    } catch (error) {
      target.signal.throwIfAborted();
      const nextAnswer = this.#waitForAnswer();
      target.emit({ type: 'question-refused', error: getErrorMessage(error) }, interrupt.runId);
      return this.#acceptAnswer(request, interrupt, nextAnswer);
    }
    target.emit({ type: 'question-answered', interrupt, answer }, interrupt.runId);
    // The answer is stored first, so that only one of two tabs acts on it.
    await target.commit();
    target.signal.throwIfAborted();
    return value;
  }

  #waitForAnswer(): Promise<unknown> {
    const answer = new Promise((resolve) => {
      this.#resolveAnswer = resolve;
    });
    return raceWithSignal(answer, this.#target.signal);
  }
}
