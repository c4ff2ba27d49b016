import type { Interrupt, Message, ResumeEntry } from '@ag-ui/client';
import type { RunContext } from '../../agents/run-context.js';
import type { ChatMessage } from '../../conversation/types.js';

/** The interrupts that are open on the server. It rejects any input that does not resume them all. */
export interface PendingResume {
  interrupts: Interrupt[];
  /** The user's answers, once every interrupt has one. */
  entries?: ResumeEntry[];
  /** The server's messages up to the interrupt. */
  messages: Message[];
  /** The server may have lost the interrupts, so the next input omits `resume`. */
  isRejected?: boolean;
}

export interface ThreadRecord {
  threadId: string;
  runId: string;
  /** Orders the records, which may be on different branches of the conversation. */
  revision: number;
  pending?: PendingResume;
}

interface RunMetadata {
  agUiThread?: ThreadRecord;
  /** The state keys that the server set during the run, with their values. */
  agUiState?: Record<string, unknown>;
}

/**
 * The server-side state of a conversation. It is stored in run metadata, so it survives a reload.
 */
export class ServerThread {
  /** `cache` covers a reply that the app has removed from the transcript. */
  constructor(
    private readonly context: RunContext,
    private readonly cache: Map<string, ThreadRecord>,
  ) {}

  /** The values that the server wrote on this branch, and the current values of `sharedStateKeys`. */
  getState(sharedStateKeys: readonly string[] = []): Record<string, unknown> {
    const { messages, sharedState } = this.context.conversation;
    return Object.fromEntries([
      ...this.#listMetadata(messages).flatMap(({ agUiState = {} }) => Object.entries(agUiState)),
      ...Object.entries(sharedState)
        .filter(([key]) => sharedStateKeys.includes(key))
        .map(([key, { value }]) => [key, value] as const),
    ]);
  }

  saveState(patch: Record<string, unknown>): void {
    const { agUiState }: RunMetadata = this.context.run.metadata ?? {};
    this.#saveMetadata({ agUiState: { ...agUiState, ...patch } });
  }

  /** The newest record on any branch, since the server has one thread for all of them. */
  getRecord(): ThreadRecord | undefined {
    const { id, messages, forks } = this.context.conversation;
    const otherBranches = Object.values(forks).flatMap(({ tails }) => tails.flat());
    return this.#listMetadata([...messages, ...otherBranches])
      .map(({ agUiThread }) => agUiThread)
      .concat(this.cache.get(id))
      .filter((record): record is ThreadRecord => record?.threadId === id)
      .sort((first, second) => second.revision - first.revision)[0];
  }

  savePendingResume(pending: PendingResume | undefined): void {
    const { conversation, runId, signal } = this.context;
    if (signal.aborted) return;
    const revision = (this.getRecord()?.revision ?? 0) + 1;
    const record = { threadId: conversation.id, runId, revision, pending };
    this.cache.set(conversation.id, record);
    this.#saveMetadata({ agUiThread: record });
  }

  #saveMetadata(metadata: RunMetadata) {
    this.context.emit({ type: 'metadata-updated', metadata: { ...metadata } });
  }

  #listMetadata(messages: readonly ChatMessage[]): RunMetadata[] {
    return messages
      .flatMap((message) => (message.role === 'assistant' && message.runs) || [])
      .filter(({ agentId }) => agentId === this.context.options.agent.id)
      .map(({ metadata }) => metadata ?? {});
  }
}
