import type { ChatMessage } from '../../src/conversation/types.js';
import { emitEvent } from '../internal/emit-event.js';
import { SlotRequests, type SlottableRequest } from './slot-requests.js';

type SlotHost = HTMLElement & { blockElements?: Record<string, string> };

/** Emits `arcgisSlottableRequest`, and fills the slots of the block types in `blockElements`. */
export class SlotController {
  readonly #host;
  readonly #requests = new SlotRequests();
  readonly #elementsBySlotName = new Map<string, HTMLElement>();
  #queuedBatches: SlottableRequest[][] = [];

  constructor(host: SlotHost) {
    this.#host = host;
  }

  get requests(): readonly SlottableRequest[] {
    return this.#requests.list;
  }

  updateSlots(messages: readonly ChatMessage[], splicedMessages?: readonly ChatMessage[]): void {
    const { changed, retained } = this.#requests.update(messages, splicedMessages);
    this.updateBlockElements([...changed, ...retained]);
    this.#queuedBatches.push(changed);
    // A listener that changes the messages re-enters this method. The outer call emits its batch.
    if (this.#queuedBatches.length > 1) return;
    for (const batch of this.#queuedBatches)
      for (const request of batch) emitEvent(this.#host, 'arcgisSlottableRequest', request);
    this.#queuedBatches = [];
  }

  /** The elements are light DOM children of the host, so the app's styles apply to them. */
  updateBlockElements(requests = this.requests): void {
    const tagsByBlockType = new Map(Object.entries(this.#host.blockElements ?? {}));
    for (const { slotName, data } of requests) {
      const tag = data?.block && tagsByBlockType.get(data.block.type);
      const previous = this.#elementsBySlotName.get(slotName);
      const reused = previous?.localName === tag ? previous : undefined;
      if (!reused) {
        previous?.remove();
        this.#elementsBySlotName.delete(slotName);
      }
      if (!tag) continue;
      const element = reused ?? this.#host.ownerDocument.createElement(tag);
      Object.assign(element, { block: data.block, message: data.message, data: data.block?.data });
      if (reused) continue;
      element.slot = slotName;
      this.#elementsBySlotName.set(slotName, element);
      this.#host.append(element);
    }
  }
}
