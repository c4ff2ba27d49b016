import type { ConversationStore } from '../conversation/store.js';
import type { MaybePromise } from '../utils/async.js';
import { toError } from '../utils/errors.js';

type UndoFunction = () => MaybePromise<unknown>;

/** The undo functions of each reply. They are not serializable, so a reload discards them. */
export class UndoLog {
  readonly #store: ConversationStore;
  readonly #stacksByReplyId = new Map<string, UndoFunction[]>();

  constructor(store: ConversationStore) {
    this.#store = store;
    store.subscribe(({ type }) => {
      if (type === 'conversation-opened') this.#stacksByReplyId.clear();
    });
  }

  add(replyId: string, undo: UndoFunction): void {
    const stack = this.#stacksByReplyId.get(replyId) ?? [];
    this.#stacksByReplyId.set(replyId, [...stack, undo]);
    if (!stack.length) this.#store.emit({ type: 'undo-changed', replyId, undo: 'available' });
  }

  /** Calls the reply's functions, newest first. If one throws, it and the older ones are kept. */
  async undo(replyId: string): Promise<void> {
    const stack = this.#stacksByReplyId.get(replyId);
    if (!stack) return;
    // Removed first, so that a concurrent call does not run the functions again.
    this.#stacksByReplyId.delete(replyId);
    try {
      for (const undo of stack.toReversed()) {
        await undo();
        stack.pop();
      }
      this.#store.emit({ type: 'undo-changed', replyId, undo: 'done' });
    } catch (error) {
      this.#stacksByReplyId.set(replyId, stack);
      this.#store.emit({ type: 'problem', replyId, error: toError(error) });
    }
  }
}
