import type { Assistant } from '../../src/composition/assistant.js';
import type { AssistantEvent } from '../../src/conversation/events.js';
import type { Conversation } from '../../src/conversation/types.js';
import type { DetailName, TraceEntry, TraceTurn } from './trace-types.js';
import { TurnRecorder, type Details } from './turn-recorder.js';

type TraceSource = Pick<Assistant, 'conversation' | 'subscribe'>;

export const traceLimits = { turns: 50, entries: 500, chars: 8_000_000, detailChars: 1_000_000 };

const maxBase64Chars = 200;
const maxUserMessageChars = 300;

/** Omits long base64 data, and truncates `text` to `traceLimits.detailChars`. */
function truncateDetail(text: string): string {
  let result = text.replace(/;base64,([\w+/=]+)/g, (match, { length }: string) =>
    length > maxBase64Chars ? `;base64,… (${length} characters)` : match,
  );
  const excessChars = result.length - traceLimits.detailChars;
  if (excessChars > 0)
    result = `${result.slice(0, -excessChars)}… (${excessChars} more characters)`;
  // Cloned, because a slice retains the whole original string in memory.
  return result === text ? text : structuredClone(result);
}

const countDetailChars = ({ details = {} }: TraceEntry) =>
  Object.values(details).reduce((sum, text) => sum + text.length, 0);

/** Records the recent turns of one assistant in memory, within `traceLimits`. Fires `change`. */
export class Trace extends EventTarget {
  static readonly #instances = new WeakMap<TraceSource, Trace>();

  /** Returns the shared trace of `assistant`. The first call starts the recording. */
  static getInstance(assistant: TraceSource): Trace {
    const trace = Trace.#instances.get(assistant) ?? new Trace(assistant);
    Trace.#instances.set(assistant, trace);
    return trace;
  }

  turns: TraceTurn[] = [];
  #detailChars = 0;
  #conversationId: string;

  private constructor(assistant: TraceSource) {
    super();
    this.#conversationId = assistant.conversation.id;
    assistant.subscribe((event, conversation) => this.#handleEvent(event, conversation));
  }

  clear(): void {
    this.turns = [];
    this.#detailChars = 0;
    this.dispatchEvent(new Event('change'));
  }

  #handleEvent(event: AssistantEvent, conversation: Conversation) {
    // The trace must not retain a cleared conversation, or that of a previous user.
    if (event.type === 'conversation-opened' && conversation.id !== this.#conversationId)
      this.clear();
    this.#conversationId = conversation.id;
    if (!('replyId' in event) || !event.replyId) return;
    if (event.type === 'feedback-given' || event.type === 'undo-changed') return;

    const turn = this.#getOrCreateTurn(event.replyId, conversation);
    if (event.type === 'text-delta' || event.type === 'reasoning-delta') {
      const entry = turn.entries.findLast(
        ({ kind, runId }) => kind === 'model' && runId === event.runId,
      );
      if (entry) entry.firstTokenMs ??= performance.now() - entry.start;
      return;
    }
    new TurnRecorder(turn, event, this.#setDetails).recordEvent(conversation.messages);
    this.#enforceLimits(turn);
    this.dispatchEvent(new Event('change'));
  }

  /** Any event can be a turn's first: recording can start mid-turn, or a stored interrupt can resume. */
  #getOrCreateTurn(replyId: string, { messages }: Conversation): TraceTurn {
    const existing = this.turns.findLast((turn) => turn.replyId === replyId);
    if (existing) return existing;
    const userMessage = messages.findLast(({ role }) => role === 'user')?.content ?? '';
    const title = structuredClone(userMessage.slice(0, maxUserMessageChars));
    const turn = { replyId, title, start: performance.now(), entries: [] };
    this.turns.push(turn);
    return turn;
  }

  readonly #setDetails = (entry: TraceEntry | undefined, details: Details) => {
    if (!entry?.details) return;
    this.#detailChars -= countDetailChars(entry);
    for (const [name, text] of Object.entries(details))
      if (text) entry.details[name as DetailName] = truncateDetail(text);
    this.#detailChars += countDetailChars(entry);
  };

  #dropDetails(entry: TraceEntry) {
    this.#detailChars -= countDetailChars(entry);
    entry.details = undefined;
  }

  /** Evicts the oldest entries, turns and details. */
  #enforceLimits({ entries }: TraceTurn) {
    const evictedEntries = entries.splice(0, entries.length - traceLimits.entries);
    const evictedTurns = this.turns.splice(0, this.turns.length - traceLimits.turns);
    for (const entry of [...evictedEntries, ...evictedTurns.flatMap((turn) => turn.entries)])
      this.#dropDetails(entry);
    if (this.#detailChars <= traceLimits.chars) return;
    for (const entry of this.turns.flatMap((turn) => turn.entries)) {
      if (this.#detailChars <= traceLimits.chars) break;
      if (countDetailChars(entry)) this.#dropDetails(entry);
    }
  }
}

export const getTrace = (assistant: TraceSource): Trace => Trace.getInstance(assistant);
