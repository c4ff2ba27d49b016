import type { AssistantEvent } from './events.js';
import { createConversation, reduceConversation } from './reducer.js';
import type { AssistantMessage, Conversation } from './types.js';

export type Listener = (event: AssistantEvent, conversation: Conversation) => void;

/** Owns the current conversation, and delivers each event to listeners in emission order. */
export class ConversationStore {
  readonly #listeners = new Set<Listener>();
  #deliveryQueue: Parameters<Listener>[] = [];

  constructor(public conversation: Conversation = createConversation()) {}

  findReply(id: string): AssistantMessage | undefined {
    const message = this.conversation.messages.findLast((candidate) => candidate.id === id);
    return message?.role === 'assistant' ? message : undefined;
  }

  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  emit(event: AssistantEvent): void {
    this.conversation = reduceConversation(this.conversation, event);
    this.#deliveryQueue.push([event, this.conversation]);
    // An event emitted by a listener is delivered by the outer call, after the current event.
    if (this.#deliveryQueue.length > 1) return;
    for (const delivery of this.#deliveryQueue) {
      for (const listener of this.#listeners) {
        try {
          listener(...delivery);
        } catch (error) {
          console.error(`An assistant listener threw on "${delivery[0].type}".`, error);
        }
      }
    }
    this.#deliveryQueue = [];
  }
}
