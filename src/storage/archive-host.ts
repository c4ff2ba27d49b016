import type { ConversationStore } from '../conversation/store.js';
import type { Conversation } from '../conversation/types.js';
import type { ConversationStorage } from './types.js';

/** Selects the store. `storage` takes precedence over the IndexedDB database of `persist`. */
export interface ArchiveSettings {
  persist?: string | null;
  storage?: ConversationStorage | null;
}

/** A reply that another tab is running. */
export interface RemoteTurn {
  replyId: string;
  requestStop(): void;
}

/**
 * The state of the current conversation's last turn. `running`: in progress in this tab.
 * `resumable`: waiting on an interrupt that survives a reload. `remote`: in progress in another tab.
 */
export type TurnState = 'idle' | 'running' | 'resumable' | 'remote';

/** What an `Archive` needs from the assistant whose conversations it stores. */
export interface ArchiveHost {
  store: ConversationStore;
  /** Makes `conversation` the current one, and emits `conversation-opened`. */
  showConversation(conversation: Conversation, remoteTurn?: RemoteTurn): void;
  /** Stops the turn in progress, if any. */
  stop(): void;
  getTurnState(): TurnState;
}
