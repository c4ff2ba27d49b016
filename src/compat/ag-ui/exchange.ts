import { EventType, HttpAgent, isInterruptExpired } from '@ag-ui/client';
import type {
  AgentSubscriber,
  Interrupt,
  Message,
  ResumeEntry,
  RunAgentParameters,
} from '@ag-ui/client';
import type { RunContext } from '../../agents/run-context.js';
import { AssistantError, getErrorMessage } from '../../utils/errors.js';
import { limits } from '../../utils/limits.js';
import { isRecord, cloneJson, toJson, toStableJson } from '../../utils/json.js';
import type { ModelChunk, ModelRequest } from '../../models/chat-model.js';
import type { AgUiAgentOptions } from './options.js';
import { answerInterrupt, createCancellation, isDeclined } from './interrupts.js';
import { toAgUiMessages, findUnansweredCalls, type ServerEcho } from './messages.js';
import type { PendingResume, ServerThread } from './thread.js';

/**
 * One agent loop step: runs the server, through any interrupts, until it finishes or calls a
 * client-side tool.
 */
export class Exchange {
  readonly #client: HttpAgent;
  #state: Record<string, unknown>;
  #lastTextId?: string;
  #hasSideEffects = false;
  /** A call that the user declined on the server must not then run in the page. */
  readonly #declinedCallIds = new Set<string | undefined>();

  constructor(
    private readonly options: AgUiAgentOptions,
    private readonly context: RunContext,
    private readonly thread: ServerThread,
    private readonly emitChunk: (chunk: ModelChunk) => void,
  ) {
    this.#state = cloneJson(thread.getState(options.sharedStateKeys));
    const { url, fetch } = options;
    // Bound because a browser's `fetch` throws when it is called as a method of another object.
    this.#client = new HttpAgent({
      url,
      fetch: fetch?.bind(globalThis),
      threadId: context.conversation.id,
      initialState: this.#state,
    });
  }

  async run({ messages: history, tools = [] }: ModelRequest, appContext?: string): Promise<void> {
    const { context, emitChunk } = this;
    const origin = `ag-ui:${context.options.agent.id}`;
    const sentMessages = toAgUiMessages(history, context.conversation.messages, origin);
    const sentIds = new Set(sentMessages.map(({ id }) => id));
    this.#client.messages = cloneJson(sentMessages);

    const parameters = {
      tools,
      context: this.#buildContext(appContext, tools.length > 0),
      forwardedProps: this.options.forwardedProps,
    };
    // Starts after the last user message, since a snapshot may repeat earlier turns with other ids.
    const getNewMessages = () => {
      const messages = this.#client.messages;
      return messages
        .slice(messages.findLastIndex(({ role }) => role === 'user') + 1)
        .filter(({ id }) => !sentIds.has(id));
    };
    let interrupts = await this.#sendRequest(parameters, this.#restorePendingResume());
    while (interrupts.length) {
      const pending = await this.#answerInterrupts(interrupts, cloneJson(getNewMessages()));
      interrupts = await this.#sendRequest(parameters, pending);
    }

    const messages = getNewMessages();
    const calls = findUnansweredCalls(messages).filter(
      (call) =>
        !this.#declinedCallIds.has(call.id) &&
        tools.some(({ name }) => name === call.function.name),
    );
    // A server may deliver its text only in a message snapshot.
    if (!this.#lastTextId) {
      for (const { id, role, content } of messages)
        if (role === 'assistant' && content) this.#emitText(id, content);
    }
    if (!this.#lastTextId && !calls.length && this.#hasSideEffects) this.#emitText('done', 'Done.');

    for (const { id, function: call } of calls)
      emitChunk({ type: 'call', id, name: call.name, args: call.arguments });
    const fields: ServerEcho = { messages, callIds: calls.map(({ id }) => id) };
    if (messages.length) emitChunk({ type: 'echo', echo: { origin, fields } });
  }

  /**
   * Returns the interrupts that an earlier request left open. A retry replays their answers; any
   * other run cancels them.
   */
  #restorePendingResume(): PendingResume | undefined {
    const { runId, pending } = this.thread.getRecord() ?? {};
    if (!pending) return undefined;
    if (runId !== this.context.runId || !pending.entries)
      return { ...pending, entries: undefined, messages: [] };
    this.#client.messages.push(...cloneJson(pending.messages));
    return pending;
  }

  async #answerInterrupts(interrupts: Interrupt[], messages: Message[]): Promise<PendingResume> {
    const { context, thread } = this;
    thread.savePendingResume({ interrupts, messages });
    const entries: ResumeEntry[] = [];
    for (const interrupt of interrupts)
      entries.push(await answerInterrupt(interrupt, this.#client.messages, context));
    const pending = { interrupts, messages, entries };
    thread.savePendingResume(pending);
    if (interrupts.some((interrupt) => isInterruptExpired(interrupt)))
      context.addWarnings([
        { code: 'interrupt-expired', message: 'The request expired, so it was cancelled.' },
      ]);
    return pending;
  }

  /** One entry for each interrupt. An expired interrupt can only be cancelled. */
  #buildResume({ interrupts, entries }: PendingResume): ResumeEntry[] {
    return interrupts.map((interrupt, index) => {
      const answer = isInterruptExpired(interrupt) ? undefined : entries?.[index];
      const entry = answer ?? createCancellation(interrupt);
      if (entries && isDeclined(entry)) this.#declinedCallIds.add(interrupt.toolCallId);
      return entry;
    });
  }

  /** Shared resources are listed only if `hasTools`, since only client-side tools can use them. */
  #buildContext(appContext: string | undefined, hasTools: boolean) {
    const resources = (hasTools ? this.context.conversation.sharedResources : []).map(
      ({ id, kind, description }) => ({
        id,
        kind,
        description,
      }),
    );
    return [
      { description: 'Reference data about the app', value: appContext ?? '' },
      {
        description: "Shared resources, whose ids the page's tools take",
        value: resources.length ? toJson(resources) : '',
      },
    ].filter(({ value }) => value);
  }

  /** Resolves to the interrupts at which the server paused, if any. */
  async #sendRequest(
    parameters: RunAgentParameters,
    pending?: PendingResume,
  ): Promise<Interrupt[]> {
    const { name, headers = {}, idleTimeoutMs = limits.idleMs } = this.options;
    const { signal } = this.context;
    this.#client.headers = typeof headers === 'function' ? await headers() : headers;
    signal.throwIfAborted();

    const resume = pending && !pending.isRejected ? this.#buildResume(pending) : undefined;
    let interrupts: Interrupt[] | undefined;
    let errorMessage: string | undefined;
    let cause: unknown;
    let unacknowledged = pending;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const abortController = new AbortController();
    const abort = () => abortController.abort();
    const resetIdleTimer = () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        errorMessage = `The server sent no event for ${idleTimeoutMs} ms (idleTimeoutMs).`;
        abort();
      }, idleTimeoutMs);
    };
    signal.addEventListener('abort', abort);
    resetIdleTimer();
    try {
      await this.#client.runAgent(
        { ...parameters, resume, abortController },
        {
          ...this.#createProgressSubscriber(),
          onEvent: ({ event: { type } }) => {
            resetIdleTimer();
            if (!unacknowledged || type === EventType.RUN_STARTED) return;
            // A run that fails at once may have rejected `resume`, or the lack of it. Alternating
            // between the two keeps the thread usable. The user's answers are replayed once first.
            const { entries, isRejected } = unacknowledged;
            const isFirstFailure = entries && isRejected === undefined;
            this.thread.savePendingResume(
              type === EventType.RUN_ERROR
                ? { ...unacknowledged, isRejected: !isFirstFailure && !isRejected }
                : undefined,
            );
            unacknowledged = undefined;
          },
          onRunErrorEvent({ event }) {
            errorMessage ??= event.message;
          },
          onRunFinishedEvent(finished) {
            if (finished.outcome === 'cancelled') errorMessage = 'The server cancelled the run.';
            interrupts = finished.outcome === 'interrupt' ? finished.interrupts : [];
          },
        },
      );
    } catch (error) {
      cause = error;
      errorMessage ??= getErrorMessage(error);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    }
    signal.throwIfAborted();
    if (interrupts && !errorMessage) return interrupts;
    errorMessage ??= 'The connection closed before the run had finished.';
    throw new AssistantError('agent-failed', `${name} failed. ${errorMessage}`, { cause });
  }

  #createProgressSubscriber(): AgentSubscriber {
    return {
      onTextMessageContentEvent: ({ event }) => this.#emitText(event.messageId, event.delta),
      onReasoningMessageContentEvent: ({ event }) =>
        this.emitChunk({ type: 'reasoning', text: event.delta }),
      onStateChanged: ({ state }) => this.#shareState(state),
      onToolCallStartEvent: ({ event, input }) => {
        if (input.tools.some(({ name }) => name === event.toolCallName)) return;
        this.#hasSideEffects = true;
        this.context.emit({ type: 'logged', text: `The server called ${event.toolCallName}.` });
      },
    };
  }

  #emitText(messageId: string, text: string) {
    const startsParagraph = this.#lastTextId && this.#lastTextId !== messageId;
    this.#lastTextId = messageId;
    this.emitChunk({ type: 'text', text: startsParagraph ? `\n\n${text}` : text });
  }

  /**
   * Shares the keys that the server changed. Omitted keys are kept, since another agent may own
   * them.
   */
  #shareState(state: unknown) {
    if (!isRecord(state)) return;
    const changedEntries = Object.entries(state).filter(
      ([key, value]) => toStableJson(value) !== toStableJson(this.#state[key]),
    );
    this.#state = { ...this.#state, ...Object.fromEntries(cloneJson(changedEntries)) };
    if (!changedEntries.length) return;
    this.#hasSideEffects = true;
    this.thread.saveState(
      Object.fromEntries(changedEntries.map(([key]) => [key, this.#state[key]])),
    );
    this.context.share(
      Object.fromEntries(changedEntries.map(([key]) => [key, { value: this.#state[key] }])),
    );
  }
}
