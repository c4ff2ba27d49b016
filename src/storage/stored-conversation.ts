import { findLastReply } from '../conversation/replies.js';
import { settleConversation } from '../conversation/settle.js';
import type { ConversationStorage, StorageWrite } from './types.js';
import { readRecord } from './checked-storage.js';
import { checkConversation, checkVersion, formatVersion } from './serialization.js';
import type { Conversation } from '../conversation/types.js';
import { createId } from '../utils/ids.js';
import { isRecord, parseJson, toJson } from '../utils/json.js';

export interface ConversationSummary {
  id: string;
  title: string;
  /** Milliseconds since the Unix epoch. */
  updatedAt: number;
  messageCount: number;
}

export const getSummaryKey = (id: string) => `summary/${id}`;
const getKeyPrefix = (id: string) => `conversation/${id}/`;
const getHeadKey = (id: string) => `${getKeyPrefix(id)}head`;

const maxDeleteAttempts = 5;
const maxTitleCodePoints = 80;

/** Returns the id of the reply in progress, unless it waits on an interrupt that any tab can answer. */
export function getRunningReplyId({ messages }: Conversation): string | undefined {
  const reply = findLastReply(messages);
  return reply?.isStreaming && !reply.interrupt?.key ? reply.id : undefined;
}

function getTitle({ title, messages }: Conversation): string {
  if (title != null) return title;
  const firstUserText = messages.find(({ role }) => role === 'user')?.content ?? '';
  const singleLine = firstUserText.slice(0, 200).replace(/\s+/g, ' ').trim();
  return Array.from(singleLine).slice(0, maxTitleCodePoints).join('');
}

/** Assembles and validates a conversation from its records. */
function parseRecords(id: string, records: Record<string, string>): Conversation {
  const parseRecord = (name: string) => parseJson(records[getKeyPrefix(id) + name] ?? '');
  const parseList = (name: string, count: unknown) => {
    // An invalid count yields one item, so that the list fails validation if it is missing.
    const length = Number.isInteger(count)
      ? Math.min(count as number, Object.keys(records).length)
      : 1;
    return Array.from({ length }, (_, index) => parseRecord(`${name}/${index}`));
  };
  const head = parseRecord('head');
  const { version, title, messageCount, resourceCount }: Record<string, unknown> = isRecord(head)
    ? head
    : {};
  const subject = `Conversation "${id}"`;
  checkVersion(version, subject);
  return checkConversation(
    {
      id,
      title,
      messages: parseList('message', messageCount),
      sharedState: parseRecord('sharedState'),
      sharedResources: parseList('resource', resourceCount),
      forks: parseRecord('forks'),
    },
    subject,
  );
}

/** Serializes the parts of `latest` that differ from `saved`. A removed part maps to `undefined`. */
function serializeChanges(latest: Conversation, saved?: Conversation): StorageWrite['values'] {
  const prefix = getKeyPrefix(latest.id);
  const values: StorageWrite['values'] = {};
  for (const name of ['sharedState', 'forks'] as const) {
    if (latest[name] !== saved?.[name]) values[prefix + name] = toJson(latest[name]);
  }
  const addChangedItems = (
    name: string,
    items: readonly object[],
    savedItems: readonly object[] = [],
  ) => {
    for (let index = 0; index < Math.max(items.length, savedItems.length); index++) {
      if (items[index] !== savedItems[index])
        values[`${prefix}${name}/${index}`] = toJson(items[index]);
    }
  };
  addChangedItems('message', latest.messages, saved?.messages);
  addChangedItems('resource', latest.sharedResources, saved?.sharedResources);
  return values;
}

/**
 * One conversation in storage. Each message is a record, so a save writes only what changed. A save
 * is a compare-and-swap on the head record, so no tab overwrites another's changes.
 */
export class StoredConversation {
  #head?: string;
  /** Prefixes each revision, to recognize a write that was applied although it was reported as failed. */
  readonly #writerId = createId();
  /** The reply that another tab was running when this was loaded. */
  remoteReplyId?: string;
  /** The snapshot that this tab last read or wrote. */
  saved?: Conversation;
  /** Set when a conflict has replaced this object, which must then not be saved. */
  isSuperseded = false;

  constructor(
    private readonly storage: ConversationStorage,
    /** The snapshot that the next save writes. */
    public latest: Conversation,
  ) {}

  static async load(
    storage: ConversationStorage,
    id: string,
    isReplyRunning?: (replyId: string) => Promise<boolean>,
  ): Promise<StoredConversation | undefined> {
    const records = await storage.read(getKeyPrefix(id));
    if (!Object.keys(records).length) return undefined;

    const conversation = parseRecords(id, records);
    const replyId = getRunningReplyId(conversation);
    const runningReplyId = replyId && (await isReplyRunning?.(replyId)) ? replyId : undefined;
    const stored = new StoredConversation(
      storage,
      settleConversation(conversation, { keepInterrupt: true, runningReplyId }),
    );
    stored.saved = stored.latest;
    stored.remoteReplyId = runningReplyId;
    stored.#head = records[getHeadKey(id)];
    // The other tab may have finished the reply between the read and `isReplyRunning`.
    if (replyId && isReplyRunning && !runningReplyId && (await stored.readHead()) !== stored.#head)
      return StoredConversation.load(storage, id);
    return stored;
  }

  /** Conditional on the head, so that a record which another tab adds meanwhile is not left behind. */
  static async delete(storage: ConversationStorage, id: string): Promise<void> {
    const headKey = getHeadKey(id);
    for (let attempt = 0; attempt < maxDeleteAttempts; attempt++) {
      const records = await storage.read(getKeyPrefix(id));
      const keys = [getSummaryKey(id), ...Object.keys(records)];
      const values = Object.fromEntries(keys.map((key) => [key, undefined]));
      const isLastAttempt = attempt === maxDeleteAttempts - 1;
      const expect = isLastAttempt ? undefined : { key: headKey, value: records[headKey] };
      if (await storage.write({ values, expect })) return;
    }
  }

  /** Undefined when `storage` does not contain this conversation. */
  async readHead(storage = this.storage): Promise<string | undefined> {
    return readRecord(storage, getHeadKey(this.latest.id));
  }

  /** Whether the conversation was stored and no longer exists. */
  async isDeleted(): Promise<boolean> {
    return Boolean(this.saved) && !(await this.readHead());
  }

  /** Whether this tab is acting on an interrupt that is still pending in storage. */
  get hasUnsavedAnswer(): boolean {
    const savedReply = findLastReply(this.saved?.messages);
    if (!savedReply?.interrupt?.key) return false;
    return savedReply.id === findLastReply(this.latest.messages)?.id;
  }

  get hasUnsavedChanges(): boolean {
    return this.saved
      ? this.saved !== this.latest
      : this.latest.messages.some(({ role }) => role === 'user');
  }

  /** Resolves to false if another tab has changed the conversation since this tab read it. */
  async save(): Promise<boolean> {
    if (await this.#write(this.saved)) return true;
    const head = await this.readHead();
    if (!head?.includes(`"revision":"${this.#writerId}`)) return false;
    this.#head = head;
    return this.#write();
  }

  /** Writes the records that differ from `saved`. */
  async #write(saved?: Conversation): Promise<boolean> {
    const { latest } = this;
    const { id, title, messages } = latest;
    const head = toJson({
      version: formatVersion,
      revision: this.#writerId + createId(),
      title,
      messageCount: messages.length,
      resourceCount: latest.sharedResources.length,
    });
    const summary: ConversationSummary = {
      id,
      title: getTitle(latest),
      updatedAt: Date.now(),
      messageCount: messages.length,
    };
    const headKey = getHeadKey(id);
    const values = {
      [headKey]: head,
      [getSummaryKey(id)]: toJson(summary),
      ...serializeChanges(latest, saved),
    };
    const isWritten = await this.storage.write({
      values,
      expect: { key: headKey, value: this.#head },
    });
    if (!isWritten) return false;
    this.#head = head;
    this.saved = latest;
    return true;
  }
}
