import type { ReplyEvent, RunEvent, TraceEvent } from '../conversation/events.js';
import { assignResourceIds } from '../conversation/shared-data.js';
import type {
  AgentRun,
  AssistantMessage,
  Conversation,
  NewResource,
  SharedResource,
  SharedState,
  ToolCall,
  ToolWarning,
} from '../conversation/types.js';
import type { ChatModel, ModelTier } from '../models/chat-model.js';
import type { ModelSettings } from '../models/settings.js';
import type { RankOptions } from '../skills/search/catalog.js';
import type { AnyTool, ToolSpec } from '../tools/function-tool.js';
import type {
  AgentExecutionContext,
  AgentSummary,
  InterruptRequest,
  PriorStep,
  RunConfig,
  RunEnvironment,
  RunLink,
} from '../tools/run-config.js';
import { normalizeWarnings } from '../tools/warnings.js';
import { createId } from '../utils/ids.js';
import { toStableJson } from '../utils/json.js';
import { createHistoryMessage } from './history-message.js';
import type { RuntimeCache } from './runtime-cache.js';
import { StepMessageCache } from './step-message-cache.js';
import type { Turn } from './turn.js';

export interface RunOptions {
  agent: Pick<AgentSummary, 'id' | 'name'>;
  task: string;
  environment: RunEnvironment;
  /** The caller's own keys, which are passed to tools and loaders. */
  configurable?: RunConfig['configurable'];
  /** The skill that a `/skill-name` command or the router selected. */
  skill?: string;
  parentId?: string;
  /** The id of an unfinished run of this turn, to resume instead of starting a new run. */
  resumeId?: string;
  priorSteps?: PriorStep[];
}

/** One agent's run within a turn, and the operations that the agent may perform on that turn. */
export class RunContext {
  readonly #turn: Turn;
  readonly #toolSpecs = new Map<AnyTool, Promise<ToolSpec>>();
  readonly #declinedInterrupts = new Set<string>();
  /** The number of interrupts raised so far, by call id or run id. */
  readonly #interruptCounts = new Map<string, number>();

  readonly runId: string;
  readonly options: RunOptions;
  readonly stepCache = new StepMessageCache();
  /** Warnings of tools that the current call's tool invoked. `executeToolCall` drains the list. */
  readonly pendingWarnings: ToolWarning[] = [];
  /** Whether `BaseAgent.run` has started in this run. A further call starts a child run. */
  isClaimed = false;

  /** Emits `run-start`, unless `options.resumeId` is set. */
  constructor(turn: Turn, options: RunOptions) {
    this.#turn = turn;
    this.options = options;
    this.runId = options.resumeId ?? createId();
    if (!options.resumeId) this.emit({ type: 'run-start', run: this.#createEmptyRun() });
  }

  get signal(): AbortSignal {
    return this.#turn.signal;
  }

  get settings(): ModelSettings {
    return this.#turn.settings;
  }

  get cache(): RuntimeCache {
    return this.#turn.cache;
  }

  get hasSmallModel(): boolean {
    return this.#turn.hasSmallModel;
  }

  get conversation(): Conversation {
    return this.#turn.conversation;
  }

  get reply(): AssistantMessage {
    return this.#turn.reply;
  }

  /** This run's current record in the transcript. */
  get run(): AgentRun {
    return this.reply.runs?.find(({ id }) => id === this.runId) ?? this.#createEmptyRun();
  }

  emit(event: ReplyEvent | RunEvent | TraceEvent): void {
    this.#turn.emit(event, this.runId);
  }

  /** Resolves once all emitted events are stored. Rejects if side effects are not safe to start. */
  commit(): Promise<void> {
    return this.#turn.commit();
  }

  resolveModel(tier?: ModelTier): Promise<ChatModel> {
    return this.#turn.resolveModel(tier);
  }

  getRankOptions(): Promise<RankOptions> {
    return this.#turn.getRankOptions();
  }

  /** Answers the open interrupt on the user's behalf. Returns false if there is none. */
  answerInterrupt(answer: unknown): boolean {
    return this.#turn.interrupts.submitAnswer(answer);
  }

  /** Records that a call is running. It is stored first, so a reload or a second tab cannot repeat it. */
  async startToolCall(callId: string, name: string, args: ToolCall['args']): Promise<void> {
    this.#turn.interrupts.closeRestoredInterrupt(callId);
    this.emit({ type: 'tool-start', callId, name, args });
    await this.commit();
  }

  /** Adds to the conversation's shared state and resources. Returns `additions` with their ids. */
  share(state: SharedState | undefined, additions: readonly NewResource[] = []): SharedResource[] {
    const resources = assignResourceIds(additions, this.conversation.sharedResources);
    if (resources.length || Object.keys(state ?? {}).length)
      this.emit({ type: 'shared', shared: { state, resources } });
    return resources;
  }

  /** Adds warnings that belong to the run and not to one of its calls. */
  addWarnings(addedWarnings: readonly ToolWarning[]): void {
    const warnings = normalizeWarnings([this.run.warnings, addedWarnings]);
    if (warnings) this.emit({ type: 'warnings-updated', warnings });
  }

  /** Cached per run so that the request prefix is stable for prompt caching. */
  getToolSpec(tool: AnyTool): Promise<ToolSpec> {
    const spec = this.#toolSpecs.get(tool) ?? tool.spec(this.createConfig());
    this.#toolSpecs.set(tool, spec);
    return spec;
  }

  /** Returns in-memory state that this run shares with its Retry, for progress that is not serializable. */
  getRetryState<State>(createState: () => State): State {
    return this.cache.getRetryState(this.#turn.replyId, this.runId, createState);
  }

  /** Starts a nested run, which inherits the options that `overrides` does not set. */
  createChild(overrides: Partial<RunOptions>): RunContext {
    return new RunContext(this.#turn, {
      ...this.options,
      parentId: this.runId,
      resumeId: undefined,
      skill: undefined,
      ...overrides,
    });
  }

  /** Creates the config for app code: a tool within the call `callId`, a loader or middleware. */
  createConfig(callId?: string): RunConfig & { state: NonNullable<RunConfig['state']> } {
    const agentExecutionContext = this.#createExecutionContext();
    const { configurable, agent } = this.options;
    return {
      signal: this.signal,
      state: { agentExecutionContext },
      configurable: {
        thread_id: this.conversation.id,
        ...configurable,
        agentId: agent.id,
        agentExecutionContext,
        runLink: this.#createRunLink(callId),
      },
    };
  }

  #createEmptyRun(): AgentRun {
    const { agent, task, parentId } = this.options;
    return { id: this.runId, parentId, agentId: agent.id, agentName: agent.name, task, steps: [] };
  }

  #createExecutionContext(): AgentExecutionContext {
    const { messages, sharedState, sharedResources } = this.conversation;
    const { replyId, userMessage } = this.#turn;
    let history: AgentExecutionContext['messages'] | undefined;
    return {
      userRequest: userMessage.content,
      assignedTask: this.options.task,
      priorSteps: this.options.priorSteps ?? [],
      sharedState,
      sharedResources: [...sharedResources],
      // Computed on first access, because few tools read it and a conversation may be long.
      get messages() {
        history ??= messages
          .filter(({ id, content }) => content && id !== replyId)
          .map(({ id, role, content = '' }) =>
            createHistoryMessage(role === 'user' ? 'human' : 'ai', content, id),
          );
        return history;
      },
      set messages(value) {
        history = value;
      },
    };
  }

  #createRunLink(callId?: string): RunLink {
    const link: RunLink = {
      callId,
      environment: this.options.environment,
      smallModel: this.hasSmallModel,
      getMessages: () => this.conversation.messages,
      emit: (event) => this.emit(event),
      share: (state, resources) => this.share(state, resources),
      addWarnings: (warnings) => {
        if (callId) this.pendingWarnings.push(...[warnings].flat());
        else this.addWarnings(warnings);
      },
      onUndo: (undo) => this.#turn.addUndo(undo),
      onSessionEnd: (cleanup) => this.#turn.addSessionCleanup(cleanup),
      requestUserInput: (request) => this.#requestUserInput(request, callId),
    };
    // Read by `getRunContext`. Not enumerable, so that logging or copying a config does not traverse it.
    return Object.defineProperty(link, 'runContext', { value: this });
  }

  async #requestUserInput(request: InterruptRequest, callId?: string): Promise<unknown> {
    const { runId, options } = this;
    const sourceId = callId ?? runId;
    const sequenceNumber = (this.#interruptCounts.get(sourceId) ?? 0) + 1;
    this.#interruptCounts.set(sourceId, sequenceNumber);

    // After a reload, a nested run would restart, and a running call would repeat its side effects.
    const calls = this.run.steps.at(-1)?.calls ?? [];
    const isResumable =
      request.resumable && !options.parentId && !calls.some(({ status }) => status === 'running');
    const key = isResumable ? `${sourceId}:${sequenceNumber}` : undefined;
    const source = { agentId: options.agent.id, runId, callId, key };

    const call = calls.find(({ id }) => id === callId);
    if (!call) return this.#turn.interrupts.enqueue(request, source);

    // An interrupt that the user declined is not shown again when the model repeats the call.
    const signature = toStableJson([call.name, call.args, sequenceNumber, request.interrupt]);
    if (this.#declinedInterrupts.has(signature)) return false;
    const answer = await this.#turn.interrupts.enqueue(request, source);
    if (answer === false) this.#declinedInterrupts.add(signature);
    return answer;
  }
}
