import type { AssistantEvent, ReplyEvent, RunEvent, TraceEvent } from '../conversation/events.js';
import type { ConversationStore } from '../conversation/store.js';
import type {
  AssistantMessage,
  Conversation,
  TurnStatus,
  UserMessage,
} from '../conversation/types.js';
import type { ChatModel, ModelTier } from '../models/chat-model.js';
import {
  hasSmallModel,
  resolveEmbed,
  resolveModel,
  type ModelSettings,
} from '../models/settings.js';
import type { RankOptions } from '../skills/search/catalog.js';
import type { MaybePromise } from '../utils/async.js';
import { AssistantError, getErrorMessage } from '../utils/errors.js';
import { InterruptQueue, type RestoredAnswer } from './interrupt-queue.js';
import type { RuntimeCache } from './runtime-cache.js';

type Callback = () => MaybePromise<unknown>;

export interface TurnOptions {
  replyId: string;
  store: ConversationStore;
  settings: ModelSettings;
  cache: RuntimeCache;
  /** Set when the turn resumes from an interrupt that was restored from storage. */
  restoredAnswer?: RestoredAnswer;
  /** Implements `Turn.commit`. Absent when the conversation is not stored. */
  commit?(): Promise<void>;
  addUndo?(undo: Callback): void;
  addSessionCleanup?(cleanup: Callback): void;
}

/** Tracks one assistant reply. After `end()` or `abort()`, `emit()` discards events. */
export class Turn {
  readonly #abortController = new AbortController();
  readonly #options: TurnOptions;
  /** Returned by `reply` after the reply is removed from the transcript. */
  #lastKnownReply: AssistantMessage;
  #rankOptions?: Promise<RankOptions>;

  readonly signal = this.#abortController.signal;
  readonly replyId: string;
  readonly settings: ModelSettings;
  readonly cache: RuntimeCache;
  readonly interrupts: InterruptQueue;

  constructor(options: TurnOptions) {
    this.#options = options;
    this.#lastKnownReply = { id: options.replyId, role: 'assistant' };
    this.replyId = options.replyId;
    this.settings = options.settings;
    this.cache = options.cache;
    this.interrupts = new InterruptQueue(this, options.restoredAnswer);
  }

  get conversation(): Conversation {
    return this.#options.store.conversation;
  }

  get reply(): AssistantMessage {
    this.#lastKnownReply = this.#options.store.findReply(this.replyId) ?? this.#lastKnownReply;
    return this.#lastKnownReply;
  }

  /** The user message that this turn responds to. */
  get userMessage(): UserMessage {
    const { messages } = this.conversation;
    const replyIndex = messages.findLastIndex(({ id }) => id === this.replyId);
    const message = messages.findLast(({ role }, index) => index < replyIndex && role === 'user');
    return message?.role === 'user' ? message : { id: '', role: 'user', content: '' };
  }

  get hasSmallModel(): boolean {
    return hasSmallModel(this.settings);
  }

  resolveModel(tier?: ModelTier): Promise<ChatModel> {
    return resolveModel(this.settings, tier, this.#options.store);
  }

  /** Returns the options for ranking agents and skills. A failure of `embed` is reported once. */
  getRankOptions(): Promise<RankOptions> {
    const onFailure = (cause: unknown) => {
      const message = `embed failed: ${getErrorMessage(cause)}`;
      this.emit({ type: 'problem', error: new AssistantError('bad-settings', message, { cause }) });
    };
    const { settings, signal } = this;
    this.#rankOptions ??= resolveEmbed(settings).then((embed) => ({ embed, signal, onFailure }));
    return this.#rankOptions;
  }

  emit(event: ReplyEvent | RunEvent | TraceEvent, runId?: string): void {
    if (this.signal.aborted) return;
    this.#options.store.emit({ ...event, replyId: this.replyId, runId } as AssistantEvent);
  }

  /** Resolves once all emitted events are stored. Rejects if side effects are not safe to start. */
  async commit(): Promise<void> {
    await this.#options.commit?.();
  }

  addUndo(undo: Callback): void {
    this.#options.addUndo?.(undo);
  }

  addSessionCleanup(cleanup: Callback): void {
    this.#options.addSessionCleanup?.(cleanup);
  }

  /** Aborts `signal` and records `status` in the transcript. Later calls have no effect. */
  end(status: TurnStatus, error?: Error): void {
    if (this.signal.aborted) return;
    this.abort();
    this.#options.store.emit({ type: 'turn-end', replyId: this.replyId, status, error });
    this.#lastKnownReply = this.reply;
  }

  /** Aborts `signal` without changing the transcript. */
  abort(): void {
    this.#abortController.abort();
  }
}
