/** The limits that one model has revealed in one conversation by rejecting requests. */
export interface ModelLimits {
  /** The budget at which the model accepted the history after it had rejected a longer one. */
  budgetChars: number;
  /** The ids of the user messages whose images the model rejected. */
  rejectedImageIds: string[];
}

/** State that outlives a turn and is not stored with the conversation. */
export class RuntimeCache {
  readonly #modelLimits = new Map<string, ModelLimits>();
  readonly #retryStates = new Map<string, unknown>();
  #retryReplyId?: string;

  /** Returns the mutable limits for `key`, which identifies a model and a conversation. */
  getModelLimits(key: string): ModelLimits {
    const limits = this.#modelLimits.get(key) ?? { budgetChars: Infinity, rejectedImageIds: [] };
    this.#modelLimits.set(key, limits);
    return limits;
  }

  /** Only the newest reply can be retried, so a new `replyId` evicts the previous one's states. */
  getRetryState<State>(replyId: string, runId: string, createState: () => State): State {
    if (this.#retryReplyId !== replyId) this.#retryStates.clear();
    this.#retryReplyId = replyId;
    if (!this.#retryStates.has(runId)) this.#retryStates.set(runId, createState());
    return this.#retryStates.get(runId) as State;
  }
}
