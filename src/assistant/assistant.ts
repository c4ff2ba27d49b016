import type { AgentLike } from '../agents/agent.js';
import type { RestoredAnswer } from '../agents/interrupt-queue.js';
import { RuntimeCache } from '../agents/runtime-cache.js';
import { Turn } from '../agents/turn.js';
import { createConversation } from '../conversation/reducer.js';
import { findLastReply } from '../conversation/replies.js';
import { settleConversation } from '../conversation/settle.js';
import { ConversationStore, type Listener } from '../conversation/store.js';
import type {
  AssistantMessage,
  Attachment,
  ChatMessage,
  Conversation,
  Interrupt,
  UserMessage,
} from '../conversation/types.js';
import type { RemoteTurn, TurnState } from '../storage/archive-host.js';
import type { Archive } from '../storage/archive.js';
import type { AgentSummary } from '../tools/run-config.js';
import { raceWithSignal, type MaybePromise } from '../utils/async.js';
import { AssistantError, toError } from '../utils/errors.js';
import { createId } from '../utils/ids.js';
import { AgentRegistry, type MemberOptions } from './agent-registry.js';
import { ArchiveLifecycle } from './archive-lifecycle.js';
import { listCommands, skillifyCommand, type Command } from './commands.js';
import type { Learning } from './learning.js';
import {
  validateRoutingSettings,
  type AssistantOptions,
  type AssistantSettings,
} from './options.js';
import { preloadTurn } from './preload.js';
import type { GraphRunner } from './run-turn.js';
import { UndoLog } from './undo-log.js';
import { createUserMessage, validateMessage } from './user-message.js';

export interface SendOptions {
  attachments?: readonly Attachment[];
}

export interface BranchOptions {
  /** Also undoes the changes of the replies that the new branch replaces. */
  undo?: boolean;
}

/** Implements `Assistant`, which `src/composition` completes with a runner for graph agents. */
export abstract class AssistantCore {
  readonly #store = new ConversationStore();
  readonly #agentRegistry = new AgentRegistry();
  readonly #undoLog = new UndoLog(this.#store);
  readonly #cache = new RuntimeCache();
  readonly #sessionCleanups = new Set<() => MaybePromise<unknown>>();
  readonly #storage = new ArchiveLifecycle({
    store: this.#store,
    showConversation: (conversation, remoteTurn) =>
      this.#showConversation(conversation, remoteTurn),
    stop: () => this.stop(),
    getTurnState: () => this.#getTurnState(),
    endSession: (persist) => this.#endSession('storage-changed', persist),
    onUpdated: () => {
      // Unregisters the previous user's learned skills. Not awaited, because it waits for later updates.
      if (this.#learning) this.#restoreLearnedSkills().catch(() => {});
    },
  });
  readonly #runGraph: GraphRunner;
  #settings: AssistantSettings = {};
  #turn?: Turn;
  #turnResult?: Promise<AssistantMessage>;
  #remoteTurn?: RemoteTurn;
  #learning?: Promise<Learning>;
  #hasWarnedAboutRouting = false;

  constructor({ agents = [], ...settings }: AssistantOptions, runGraph: GraphRunner) {
    this.#runGraph = runGraph;
    for (const agent of agents) this.register(agent);
    this.update(settings);
  }

  /** An immutable snapshot, which is replaced on each change. */
  get conversation(): Conversation {
    return this.#store.conversation;
  }

  /** The messages of the current branch. */
  get messages(): readonly ChatMessage[] {
    return this.conversation.messages;
  }

  get settings(): Readonly<AssistantSettings> {
    return this.#settings;
  }

  /** The id, name and description of each registered agent. */
  get agents(): AgentSummary[] {
    return this.#agentRegistry.listSummaries();
  }

  /** The reply in progress, including one that is waiting for user input. */
  get pendingReply(): AssistantMessage | undefined {
    if (this.#activeTurn) return this.#activeTurn.reply;
    const lastReply = findLastReply(this.messages);
    return lastReply?.interrupt || this.isRunningElsewhere ? lastReply : undefined;
  }

  /** Whether another tab is running the last reply. `busy` is then true. */
  get isRunningElsewhere(): boolean {
    if (!this.#remoteTurn) return false;
    const lastReply = findLastReply(this.messages);
    return Boolean(lastReply?.isStreaming && lastReply.id === this.#remoteTurn.replyId);
  }

  /** Whether there is a `pendingReply`. */
  get busy(): boolean {
    return Boolean(this.pendingReply);
  }

  /** The interrupt that is waiting for `answer()`. */
  get interrupt(): Interrupt | undefined {
    return this.pendingReply?.interrupt;
  }

  /** Merges `settings` into the current settings. A turn in progress keeps its initial settings. */
  update(settings: AssistantSettings): void {
    this.#settings = { ...this.#settings, ...settings };
    this.#storage.applySettings(this.#settings);
  }

  /**
   * Registers `agent`, and returns a function that unregisters it. Throws `bad-settings` if `agent`
   * is neither an agent nor a registration.
   */
  register(agent: AgentLike, options: MemberOptions = {}): () => void {
    return this.#agentRegistry.add(agent, options);
  }

  /** Returns the `referenceElement` of the agent `agentId`, or else the assistant's. */
  referenceElementOf(agentId = ''): unknown {
    const agent = this.#agentRegistry.find(agentId);
    return agent?.options.referenceElement ?? this.#settings.referenceElement;
  }

  /** Calls `listener` with every event, and returns a function that unsubscribes it. */
  subscribe(listener: Listener): () => void {
    return this.#store.subscribe(listener);
  }

  /** Resolves once any stored conversation is restored and the current turn has ended. */
  async idle(): Promise<void> {
    await this.#storage.pendingUpdate;
    await this.#turnResult;
  }

  /** Resolves to the stored conversations, or to `undefined` without `persist` or `storage`. */
  async archive(): Promise<Archive | undefined> {
    return this.#storage.archive;
  }

  /** Resolves to the object that saves and dismisses skill proposals. */
  learning(): Promise<Learning> {
    this.#learning ??= import('./learning.js').then(
      ({ Learning }) => new Learning(this, this.#store, this.#agentRegistry),
      (error: unknown) => {
        this.#learning = undefined;
        throw error;
      },
    );
    return this.#learning;
  }

  /** Resolves to the available `@agent-id` and `/skill-name` commands. */
  async commands(): Promise<Command[]> {
    await this.#restoreLearnedSkills();
    const commands = await listCommands(this.#agentRegistry.list());
    return this.#settings.skillifyDisabled ? commands : [...commands, skillifyCommand];
  }

  /** Loads the code and skills for the first reply. Call it while the user types. It never rejects. */
  preload(): Promise<void> {
    return preloadTurn(this.#agentRegistry.list());
  }

  /** Throws the error with which `send` would reject this message, if any. */
  check(text: string, { attachments = [] }: SendOptions = {}): void {
    this.#validateSettings();
    validateMessage(text, attachments);
  }

  /**
   * Stops any turn in progress, sends a user message, and resolves to the finished reply. Rejects if
   * the message is empty or too large, or if the routing settings conflict.
   */
  async send(text: string, { attachments = [] }: SendOptions = {}): Promise<AssistantMessage> {
    this.check(text, { attachments });
    this.#storage.retryFailedUpdate();
    if (this.#storage.pendingUpdate) await this.#storage.waitForUpdate();
    this.#stopLocalTurn();
    return this.#startTurn(createUserMessage(text, attachments, this.conversation));
  }

  #startTurn(user?: UserMessage): Promise<AssistantMessage> {
    const turn = this.#createTurn(createId());
    this.#store.emit({ type: 'turn-start', replyId: turn.replyId, user });
    return this.#executeTurn(turn);
  }

  /** Ends the previous turn, and makes a turn for `replyId` the current one. */
  #createTurn(replyId: string, restoredAnswer?: RestoredAnswer): Turn {
    const { archive } = this.#storage;
    const settings = this.#settings;
    this.#turn?.end('stopped');
    this.#turn = new Turn({
      replyId,
      restoredAnswer,
      settings,
      store: this.#store,
      cache: this.#cache,
      commit: archive && (async () => (await archive).commit()),
      addUndo: (undo) => this.#undoLog.add(replyId, undo),
      addSessionCleanup: (cleanup) => this.onSessionEnd(cleanup),
    });
    return this.#turn;
  }

  /** Runs `turn`, ends it, and resolves to its reply once that is stored. It never rejects. */
  #executeTurn(turn: Turn): Promise<AssistantMessage> {
    const dependencies = {
      settings: this.#settings,
      agentRegistry: this.#agentRegistry,
      runGraph: this.#runGraph,
      loadLearning: () => this.learning(),
    };
    const loadAndRun = async () => {
      const { runTurn } = await import('./run-turn.js');
      await this.#restoreLearnedSkills();
      await runTurn(turn, dependencies);
    };
    const runToEnd = async () => {
      try {
        await raceWithSignal(loadAndRun(), turn.signal);
        turn.end('complete');
      } catch (error) {
        turn.end('failed', toError(error));
      }
      const { reply } = turn;
      // The archive reports its own failures as `problem` events.
      await turn.commit().catch(() => {});
      return reply;
    };
    this.#turnResult = runToEnd();
    return this.#turnResult;
  }

  /** Ends the turn immediately. Its tools' `signal` aborts, and their later results are discarded. */
  stop(): void {
    if (this.isRunningElsewhere) this.#remoteTurn?.requestStop();
    else this.#stopLocalTurn();
  }

  /** Answers the pending interrupt. Returns false if there is none, or if its id is not `id`. */
  answer(answer: unknown, id = this.interrupt?.id): boolean {
    const reply = this.pendingReply;
    if (!reply?.interrupt || reply.interrupt.id !== id) return false;
    if (this.#activeTurn) return this.#activeTurn.interrupts.submitAnswer(answer);

    // The interrupt was restored from storage, so a new turn resumes from the transcript.
    const turn = this.#createTurn(reply.id, { answer });
    turn.interrupts.applyRestoredDecline();
    void this.#executeTurn(turn);
    return true;
  }

  /**
   * Resumes the last reply from where it failed or stopped, without repeating tool calls that have
   * run. Rejects with `bad-command` if the last reply did neither.
   */
  async retry(): Promise<AssistantMessage> {
    this.#validateSettings();
    const reply = findLastReply(this.messages);
    if (!reply?.status || reply.status === 'complete')
      throw new AssistantError('bad-command', 'There is no failed or stopped reply to retry.');
    this.#storage.retryFailedUpdate();
    const turn = this.#createTurn(reply.id);
    turn.emit({ type: 'turn-resume' });
    return this.#executeTurn(turn);
  }

  /**
   * Generates a new reply in place of `replyId`, which remains as a branch. Rejects with
   * `bad-command` unless `replyId` is a reply that follows a user message.
   */
  async regenerate(replyId: string, options: BranchOptions = {}): Promise<AssistantMessage> {
    this.#validateSettings();
    if (options.undo) await this.#undoFromIndex(this.#requireIndex(replyId, 'assistant'));
    const index = this.#requireIndex(replyId, 'assistant');
    if (this.messages[index - 1]?.role !== 'user') {
      throw new AssistantError(
        'bad-command',
        `Cannot regenerate replyId "${replyId}": the preceding message is not a user message.`,
      );
    }
    return this.#startBranch(index);
  }

  /**
   * Sends `text` in place of the user message `messageId`, which remains as a branch with all later
   * messages. Rejects with `bad-command` if there is no such message.
   */
  async edit(
    messageId: string,
    text: string,
    options: BranchOptions = {},
  ): Promise<AssistantMessage> {
    const getIndex = () => this.#requireIndex(messageId, 'user');
    const getOriginal = () => this.messages[getIndex()] as UserMessage;
    this.#validateSettings();
    validateMessage(text, getOriginal().attachments);
    if (options.undo) await this.#undoFromIndex(getIndex());
    return this.#startBranch(getIndex(), { ...getOriginal(), id: createId(), content: text });
  }

  /** Switches to another version of `messageId` and its later messages. `forkAt` lists the versions. */
  showBranch(messageId: string, version: number): void {
    const start = this.#requireIndex(messageId);
    this.#stopLocalTurn();
    this.#store.emit({ type: 'branch-chosen', start, version });
  }

  /** Calls the undo functions that the reply's tools registered. A failure emits a `problem` event. */
  undo(replyId: string): Promise<void> {
    return this.#undoLog.undo(replyId);
  }

  /** Records the user's rating of a reply. */
  setFeedback(replyId: string, feedback: AssistantMessage['feedback']): void {
    this.#store.emit({ type: 'feedback-given', replyId, feedback });
  }

  /**
   * Changes the transcript like `Array.prototype.splice`. `start` must not be negative. Removing the
   * pending reply stops its turn.
   */
  splice(start: number, deleteCount: number, ...messages: ChatMessage[]): void {
    const pendingId = this.pendingReply?.id;
    const isPending = ({ id }: ChatMessage) => id === pendingId;
    const removedMessages = this.messages.slice(start, start + deleteCount);
    if (removedMessages.some(isPending) && !messages.some(isPending)) this.#stopLocalTurn();
    this.#store.emit({ type: 'messages-spliced', start, deleteCount, messages });
  }

  /** Switches to `conversation`, such as one from `importConversation`. Its open interrupt expires. */
  open(conversation: Conversation): void {
    this.#showConversation(settleConversation(conversation, { keepInterrupt: false }));
  }

  /** Stops the turn, and deletes this conversation, its shared state and resources, and its stored copy. */
  async clear(): Promise<void> {
    const { archive } = this.#storage;
    const { persist } = this.#settings;
    if (this.#storage.pendingUpdate) await this.#storage.waitForUpdate();
    const { id } = this.conversation;
    if (!this.isRunningElsewhere) this.stop();
    await this.#endSession('cleared', persist);
    await (await archive)?.delete(id);
  }

  /** Runs `cleanup` once, on the next `session-ended` event. @internal */
  onSessionEnd(cleanup: () => MaybePromise<unknown>): void {
    this.#sessionCleanups.add(cleanup);
  }

  get #activeTurn(): Turn | undefined {
    return this.#turn?.signal.aborted ? undefined : this.#turn;
  }

  #getTurnState(): TurnState {
    if (this.isRunningElsewhere) return 'remote';
    if (this.interrupt?.key) return 'resumable';
    return this.busy ? 'running' : 'idle';
  }

  #validateSettings(): void {
    const warning = validateRoutingSettings(this.#settings);
    if (!warning || this.#hasWarnedAboutRouting) return;
    this.#hasWarnedAboutRouting = true;
    console.warn(warning);
  }

  /** If another tab is running the reply, it continues there, and this tab switches to a copy. */
  #stopLocalTurn(): void {
    const reply = this.pendingReply;
    if (this.isRunningElsewhere) this.#store.emit({ type: 'conversation-copied', id: createId() });
    this.#remoteTurn = undefined;
    if (reply) (this.#activeTurn ?? this.#createTurn(reply.id)).end('stopped');
  }

  /** Synchronous, so that the transcript cannot change between the fork and the new turn. */
  #startBranch(start: number, user?: UserMessage): Promise<AssistantMessage> {
    this.#stopLocalTurn();
    this.#store.emit({ type: 'branch-chosen', start });
    return this.#startTurn(user);
  }

  async #undoFromIndex(startIndex: number): Promise<void> {
    this.#stopLocalTurn();
    for (const { id } of this.messages.slice(startIndex).reverse()) await this.undo(id);
  }

  #requireIndex(id: string, role?: ChatMessage['role']): number {
    const index = this.messages.findLastIndex(
      (message) => message.id === id && (!role || message.role === role),
    );
    if (index >= 0) return index;
    const message = `There is no ${role ?? 'such'} message "${id}" in this conversation.`;
    throw new AssistantError('bad-command', message);
  }

  #showConversation(conversation: Conversation, remoteTurn?: RemoteTurn): void {
    // A resumable interrupt stays open in the stored copy of the previous conversation.
    if (this.interrupt?.key && this.#storage.archive) this.#turn?.abort();
    else this.#turn?.end('stopped');
    this.#remoteTurn = remoteTurn;
    this.#store.emit({ type: 'conversation-opened', conversation });
  }

  async #endSession(reason: 'cleared' | 'storage-changed', persist?: string | null): Promise<void> {
    this.#showConversation(createConversation());
    this.#store.emit({ type: 'session-ended', reason, persist });
    const cleanups = [...this.#sessionCleanups];
    this.#sessionCleanups.clear();
    for (const result of await Promise.allSettled(cleanups.map(async (cleanup) => cleanup()))) {
      if (result.status === 'rejected')
        this.#store.emit({ type: 'problem', error: toError(result.reason) });
    }
  }

  async #restoreLearnedSkills(): Promise<void> {
    if (!this.#storage.archive && !this.#learning) return;
    const learning = await this.learning();
    await learning.restore();
  }
}
