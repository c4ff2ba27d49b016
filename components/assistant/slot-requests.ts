import type { AssistantMessage, Block, ChatMessage } from '../../src/conversation/types.js';
import { getChangedRange } from '../internal/changed-range.js';
import { getBlockSlotName, getMessageSlotName } from '../internal/slot-names.js';

/** A request to fill a slot. `data` is undefined after the slot has been removed. */
export interface SlottableRequest {
  name: 'block' | 'message';
  slotName: string;
  data: { message: AssistantMessage; block?: Block; index?: number } | undefined;
}

const isReply = (message: ChatMessage) => message.role === 'assistant';

function createRequests(message: AssistantMessage): SlottableRequest[] {
  const blocks = (message.blocks ?? []).map((block, index): SlottableRequest => {
    const slotName = getBlockSlotName(message, block, index);
    return { name: 'block', slotName, data: { message, block, index } };
  });
  return [{ name: 'message', slotName: getMessageSlotName(message), data: { message } }, ...blocks];
}

function isSameContent({ data: previous }: SlottableRequest, { data }: SlottableRequest) {
  if (!data?.block) return previous?.message === data?.message;
  return previous?.block === data.block && previous.index === data.index;
}

/** Maintains one request per reply and per block. An update processes only the messages that changed. */
export class SlotRequests {
  readonly #requestsBySlotName = new Map<string, SlottableRequest>();
  #messages: readonly ChatMessage[] = [];
  #snapshot?: readonly SlottableRequest[];

  /** The same array until a request changes. */
  get list(): readonly SlottableRequest[] {
    this.#snapshot ??= [...this.#requestsBySlotName.values()];
    return this.#snapshot;
  }

  /**
   * @param splicedMessages - Messages that the app inserted. It may have mutated their blocks, so
   * their requests always count as changed.
   * @returns `changed`: the requests to emit, removals first. `retained`: the requests whose block
   * is unchanged but whose `message` was replaced.
   */
  update(messages: readonly ChatMessage[], splicedMessages: readonly ChatMessage[] = []) {
    const { removed, added } = getChangedRange(this.#messages, messages);
    this.#messages = messages;
    const staleRequests = new Map(
      removed
        .filter(isReply)
        .flatMap(createRequests)
        .map((request) => [request.slotName, request]),
    );
    const spliced = new Set(splicedMessages);
    const updated: SlottableRequest[] = [];
    const retained: SlottableRequest[] = [];

    for (const message of new Set([...added, ...splicedMessages].filter(isReply))) {
      for (const request of createRequests(message)) {
        const previous = this.#requestsBySlotName.get(request.slotName);
        staleRequests.delete(request.slotName);
        if (previous?.data && isSameContent(previous, request) && !spliced.has(message)) {
          previous.data.message = message;
          retained.push(previous);
        } else {
          this.#requestsBySlotName.set(request.slotName, request);
          updated.push(request);
        }
      }
    }
    const removals = [...staleRequests.values()].map((request) => ({
      ...request,
      data: undefined,
    }));
    for (const { slotName } of removals) this.#requestsBySlotName.delete(slotName);
    const changed = [...removals, ...updated];
    if (changed.length) this.#snapshot = undefined;
    return { changed, retained };
  }
}
