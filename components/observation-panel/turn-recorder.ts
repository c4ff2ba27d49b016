import type { AssistantEvent } from '../../src/conversation/events.js';
import type { ChatMessage } from '../../src/conversation/types.js';
import { toJson, toText } from '../../src/utils/json.js';
import type { DetailName, TraceEntry, TraceTurn } from './trace-types.js';

type EventOfType<Type> = Extract<AssistantEvent, { type: Type }>;
type EntryKind = TraceEntry['kind'];
export type Details = Partial<Record<DetailName, string | undefined>>;

const maxNameChars = 200;

const formatValue = (value: unknown) =>
  typeof value === 'object' && value ? toJson(value, null, 2) : toText(value);

/** Applies one event to the entries of `turn`. */
export class TurnRecorder {
  readonly #now = performance.now();
  readonly #runId;

  constructor(
    private readonly turn: TraceTurn,
    private readonly event: AssistantEvent,
    private readonly setDetails: (entry: TraceEntry | undefined, details: Details) => void,
  ) {
    this.#runId = 'runId' in event ? event.runId : undefined;
  }

  recordEvent(messages: readonly ChatMessage[]): void {
    const { event, turn, setDetails } = this;
    switch (event.type) {
      case 'routed': {
        const { tasks, reason } = event.route;
        this.#addInstant('route', tasks.map(({ agentId }) => agentId).join(', '), { reason });
        break;
      }
      case 'run-start': {
        const { id, agentName, task } = event.run;
        setDetails(this.#startEntry('agent', agentName, { id, runId: id }), { task });
        break;
      }
      case 'context-loaded':
        setDetails(this.#findEntry(event.runId), { context: event.context });
        break;
      case 'run-end': {
        const status = event.result.status === 'failed' ? 'failed' : undefined;
        setDetails(this.#endEntry(event.runId, { status }), { result: event.result.output });
        break;
      }
      case 'skill-activated':
        this.#addInstant('skill', event.name, { reason: event.reason });
        break;
      case 'model-request':
        this.#recordModelRequest(event);
        break;
      case 'model-sent': {
        const entry = this.#findEntry(event.requestId);
        // The query string is removed, because some services take the API key there.
        if (entry) entry.url = event.url.split('?')[0];
        setDetails(entry, { sent: event.body });
        break;
      }
      case 'model-waiting':
        this.#addInstant('wait', '', { end: this.#now + event.delayMs });
        break;
      case 'model-reply':
        setDetails(this.#endEntry(event.requestId, { usage: event.usage }), { reply: event.text });
        break;
      case 'step-end': {
        const { text, reasoning, calls } = event.step;
        const callLines = calls.map(
          (call) => `${call.name}(${call.brokenArgs ?? toJson(call.args)})`,
        );
        const reply = [text, ...callLines].join('\n').trim();
        setDetails(this.#findLastInRun('model'), { reasoning, reply });
        break;
      }
      case 'step-advised':
        this.#addMessage('problem', event.advice);
        break;
      case 'tool-edited':
        setDetails(this.#findLastInRun('question'), { edited: formatValue(event.args) });
        break;
      case 'tool-start': {
        const entry = this.#startEntry('tool', event.name, { id: event.callId });
        setDetails(entry, { arguments: formatValue(event.args) });
        break;
      }
      case 'tool-end':
        this.#recordToolEnd(event, messages);
        break;
      case 'question-asked': {
        const { id, tool, type, message } = event.interrupt;
        const entry = this.#startEntry('question', tool?.name ?? type, { id });
        setDetails(entry, { question: message, arguments: formatValue(tool?.args) });
        break;
      }
      case 'question-refused':
        setDetails(this.#findLastInRun('question'), { refused: event.error });
        break;
      case 'question-answered':
        setDetails(this.#endEntry(event.interrupt.id), { answer: formatValue(event.answer) });
        break;
      case 'logged':
        this.#addMessage('log', event.text);
        break;
      case 'problem':
        this.#addMessage('problem', event.error.message);
        break;
      case 'turn-resume':
        turn.end = undefined;
        turn.status = undefined;
        break;
      case 'turn-end':
        this.#recordTurnEnd(event);
        break;
    }
  }

  #recordModelRequest({ requestId, model, purpose, request }: EventOfType<'model-request'>) {
    // A request that overflows the context gets no reply event before its shorter retry.
    const previous = this.#findLastInRun('model');
    if (purpose === 'agent' && previous?.purpose === purpose && !previous.end) {
      previous.end = this.#now;
      previous.status = 'failed';
    }
    const entry = this.#startEntry('model', model, { id: requestId, purpose });
    this.setDetails(entry, { request: toJson(request) });
  }

  #recordToolEnd(event: EventOfType<'tool-end'>, messages: readonly ChatMessage[]) {
    const { callId, name, status, result } = event;
    const entry = this.#endEntry(callId, { status });
    if (entry) return this.setDetails(entry, { result });
    // A declined or rejected call has no `tool-start` event, so its arguments come from the reply.
    const reply = messages.findLast(({ id }) => id === this.turn.replyId);
    const runs = reply?.role === 'assistant' ? (reply.runs ?? []) : [];
    const calls = runs.flatMap(({ steps }) => steps.flatMap((step) => step.calls));
    const call = calls.find(({ id }) => id === callId);
    this.setDetails(this.#addInstant('tool', name, { status }), {
      arguments: call?.brokenArgs ?? formatValue(call?.args),
      result,
    });
  }

  #recordTurnEnd({ status, error }: EventOfType<'turn-end'>) {
    for (const entry of this.turn.entries) {
      if (entry.end) continue;
      entry.end = this.#now;
      entry.status = status === 'failed' ? 'failed' : 'cancelled';
    }
    if (error) this.#addMessage('problem', error.message);
    this.turn.end = this.#now;
    this.turn.status = status;
  }

  #startEntry(kind: EntryKind, name: string, fields?: Partial<TraceEntry>): TraceEntry {
    const entry = { kind, name, runId: this.#runId, start: this.#now, details: {}, ...fields };
    this.turn.entries.push(entry);
    return entry;
  }

  #endEntry(id: string | undefined, fields?: Partial<TraceEntry>): TraceEntry | undefined {
    const entry = this.#findEntry(id);
    return entry && Object.assign(entry, { end: this.#now }, fields);
  }

  /** Adds an entry that has no duration. */
  #addInstant(kind: EntryKind, name: string, fields?: Partial<TraceEntry>): TraceEntry {
    return this.#startEntry(kind, name.slice(0, maxNameChars), { end: this.#now, ...fields });
  }

  #addMessage(kind: EntryKind, message: string) {
    this.setDetails(this.#addInstant(kind, message), { message });
  }

  #findEntry(id: string | undefined) {
    return this.turn.entries.findLast((entry) => entry.id === id);
  }

  #findLastInRun(kind: EntryKind) {
    return this.turn.entries.findLast(
      (entry) => entry.kind === kind && entry.runId === this.#runId,
    );
  }
}
