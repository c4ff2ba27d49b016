import type { Assistant } from '../../src/composition/assistant.js';
import { AssistantError } from '../../src/utils/errors.js';
import type { AssistantMessage, ChatMessage } from '../../src/conversation/types.js';
import { createId } from '../../src/utils/ids.js';
import { toJson } from '../../src/utils/json.js';
import { getChangedRange } from '../internal/changed-range.js';

// prettier-ignore
const readMethodNames = [
  'at', 'concat', 'every', 'filter', 'find', 'findIndex', 'findLast', 'findLastIndex', 'flatMap',
  'forEach', 'includes', 'indexOf', 'map', 'reduce', 'slice', 'some', Symbol.iterator,
] as const;

type ReadMethods = Pick<readonly ChatMessage[], (typeof readMethodNames)[number]>;

type MessageSource = Pick<Assistant, 'messages' | 'splice' | 'subscribe'>;

export interface MessagesChange {
  added: ChatMessage[];
  removed: ChatMessage[];
  moved: ChatMessage[];
}

/** Delegates the non-mutating array methods to the current `assistant.messages`. */
class ArrayView {
  constructor(protected readonly assistant: MessageSource) {
    for (const name of readMethodNames) {
      const callMethod = (...args: unknown[]) => Reflect.apply([][name], assistant.messages, args);
      Object.defineProperty(this, name, { value: callMethod });
    }
  }
}

function validateMessage(message: ChatMessage): ChatMessage {
  const role = message?.role;
  if (role !== 'user' && role !== 'assistant')
    throw new AssistantError(
      'bad-arguments',
      `message.role must be "user" or "assistant", but is ${toJson(role)}.`,
    );
  return message.id ? message : { ...message, id: createId() };
}

const getBlockTexts = ({ blocks = [] }: AssistantMessage) =>
  blocks.flatMap(({ type, data }) => (type === 'text' ? String(data?.content ?? '') : []));

/**
 * A reply's text is both its `content` and its text blocks, and the blocks are what is rendered.
 * When the app changes or clears only `content`, this copies the change to the blocks.
 */
function applyContentChange(message: ChatMessage, previous?: ChatMessage): ChatMessage {
  if (message.role !== 'assistant' || previous?.role !== 'assistant') return message;
  const texts = getBlockTexts(message);
  const joinedText = texts.filter(Boolean).join('\n\n');
  // A generated reply may have been changed in place; its `content` was then the joined text.
  const previousContent = previous.runs ? joinedText : previous.content;
  const content = message.content ?? '';
  const hasSameBlocks = toJson(texts) === toJson(getBlockTexts(previous));
  if (!texts.length || !hasSameBlocks || content === (previousContent ?? '')) return message;
  // Text blocks are emptied, not removed, so that the other blocks keep their slot names.
  const textIndex = message.blocks?.findLastIndex(({ type }) => type === 'text');
  const blocks = message.blocks?.map((block, index) =>
    block.type === 'text'
      ? { ...block, data: { ...block.data, content: index === textIndex ? content : '' } }
      : block,
  );
  return { ...message, blocks };
}

/** A live view of the conversation's messages, with the methods of an ArcGIS `Collection` and of an array. */
export class MessageCollection extends (ArrayView as new (
  assistant: MessageSource,
) => ArrayView & ReadMethods) {
  get length(): number {
    return this.assistant.messages.length;
  }

  toArray(): ChatMessage[] {
    return this.slice();
  }

  toJSON(): ChatMessage[] {
    return this.slice();
  }

  getItemAt(index: number): ChatMessage | undefined {
    return this.assistant.messages[index];
  }

  splice(start: number, deleteCount = Infinity, ...messages: ChatMessage[]): ChatMessage[] {
    const startIndex = start < 0 ? Math.max(this.length + start, 0) : Math.min(start, this.length);
    const removed = this.slice(startIndex, startIndex + Math.max(deleteCount, 0));
    const removedById = new Map(removed.map((message) => [message.id, message]));
    const added = messages
      .map(validateMessage)
      .map((message) => applyContentChange(message, removedById.get(message.id)));
    this.assistant.splice(startIndex, removed.length, ...added);
    return removed;
  }

  add(message: ChatMessage, index?: number): this {
    return this.addMany([message], index);
  }

  addMany(messages: Iterable<ChatMessage>, index = this.length): this {
    this.splice(index, 0, ...messages);
    return this;
  }

  push(...messages: ChatMessage[]): number {
    return this.addMany(messages).length;
  }

  unshift(...messages: ChatMessage[]): number {
    return this.addMany(messages, 0).length;
  }

  pop(): ChatMessage | undefined {
    return this.removeAt(this.length - 1);
  }

  shift(): ChatMessage | undefined {
    return this.removeAt(0);
  }

  /** Finds the message by its id, since a reply is a new object after each change. */
  remove(message: ChatMessage): ChatMessage | undefined {
    return this.removeAt(this.findIndex(({ id }) => id === message.id));
  }

  removeMany(messages: Iterable<ChatMessage>): ChatMessage[] {
    return [...messages].flatMap((message) => this.remove(message) ?? []);
  }

  removeAt(index: number): ChatMessage | undefined {
    return index < 0 ? undefined : this.splice(index, 1)[0];
  }

  removeAll(): ChatMessage[] {
    return this.splice(0);
  }

  /** Calls `listener` after each change. A changed message is in `removed`, and its new version in `added`. */
  on(_type: 'change' | 'after-changes', listener: (change: MessagesChange) => void) {
    let previousMessages = this.assistant.messages;
    const remove = this.assistant.subscribe((_event, { messages }) => {
      const { added, removed } = getChangedRange(previousMessages, messages);
      previousMessages = messages;
      if (added.length || removed.length) listener({ added, removed, moved: [] });
    });
    return { remove };
  }
}
