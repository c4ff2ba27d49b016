import type { ReplyEvent, RunEvent, TraceEvent } from '../conversation/events.js';
import type {
  Block,
  ChatMessage,
  Interrupt,
  NewResource,
  RunResult,
  SharedResource,
  SharedState,
  ToolWarning,
} from '../conversation/types.js';
import type { MaybePromise } from '../utils/async.js';
import { createId } from '../utils/ids.js';

/** A message in the shape that LangChain code expects. */
export interface HistoryMessage {
  type: 'human' | 'ai';
  content: string;
  text: string;
  id?: string;
  getType(): 'human' | 'ai';
}

export type ChatHistory = HistoryMessage[];

/** The result of an agent that ran earlier in the turn. */
export interface PriorStep {
  agentId: string;
  assignedTask: string;
  summary: string;
  status: RunResult['status'];
}

/** The request and the conversation, as passed to an agent and its tools. */
export interface AgentExecutionContext {
  /** The text of the user message. */
  userRequest: string;
  /** The part of `userRequest` that routing assigned to this agent. */
  assignedTask: string;
  messages: ChatHistory;
  /** The results of the agents that ran earlier in this turn. */
  priorSteps: PriorStep[];
  sharedState: SharedState;
  sharedResources?: SharedResource[];
}

export interface AgentSummary {
  id: string;
  name: string;
  description: string;
}

/** The app's settings that the provided tools read. */
export interface RunEnvironment {
  /** The map, or the element that contains it. */
  referenceElement?: unknown;
  /** The app's geocoder, for the provided map tools. */
  geocode?: unknown;
  /** The `layers` setting, for the provided map tools. */
  layers?: unknown;
  /** The registered agents. */
  agents: readonly AgentSummary[];
}

/** An interrupt that has not been shown yet. */
export interface InterruptRequest {
  interrupt: Omit<Interrupt, 'id' | 'agentId'>;
  /** Converts an answer to the value for the caller. A thrown error is shown to the user. */
  accept(answer: unknown): MaybePromise<unknown>;
  /** Whether the code that ran before the interrupt is safe to run again after a reload. */
  resumable: boolean;
}

/** The operations that a tool, middleware or graph node may perform on the run that called it. */
export interface RunLink {
  readonly callId?: string;
  readonly environment: RunEnvironment;
  readonly smallModel: boolean;
  getMessages(): readonly ChatMessage[];
  emit(event: ReplyEvent | RunEvent | TraceEvent): void;
  requestUserInput(request: InterruptRequest): Promise<unknown>;
  share(state: SharedState | undefined, resources?: readonly NewResource[]): SharedResource[];
  /** Attaches warnings to the current call, or to the run if there is no call. */
  addWarnings(warnings: readonly ToolWarning[]): void;
  onUndo(undo: () => MaybePromise<unknown>): void;
  /** Runs `cleanup` once, on the next `session-ended` event. Adding it again has no effect. */
  onSessionEnd(cleanup: () => MaybePromise<unknown>): void;
}

/** The last argument of tools, loaders and middleware. Pass it on to nested tools and agents. */
export interface RunConfig {
  /** Aborts when the turn ends, as when the user presses Stop. */
  signal?: AbortSignal;
  state?: { agentExecutionContext: AgentExecutionContext };
  configurable?: {
    /** The agent element's resolved `context`. */
    context?: unknown;
    agentExecutionContext?: AgentExecutionContext;
    hitlResponse?: { id: string; agentId: string; payload: unknown } | null;
    thread_id?: string;
    agentId?: string;
    /** Stored in `configurable`, because LangGraph passes only that object to nodes. */
    runLink?: RunLink;
    [callerKey: string]: unknown;
  };
}

/** Returns the link to the run that created `config`, or `undefined` outside a run. */
export function getRunLink(config?: RunConfig): RunLink | undefined {
  return config?.configurable?.runLink;
}

let hasWarnedAboutConfig = false;

/** Warns once if `config` is omitted, a common mistake that would otherwise fail silently. */
function getRunLinkOrWarn(config?: RunConfig) {
  if (!config && !hasWarnedAboutConfig) {
    hasWarnedAboutConfig = true;
    console.warn(
      "sendUXSuggestion and onUndo do nothing without the tool's config as their second argument.",
    );
  }
  return getRunLink(config);
}

/** Adds `block` to the reply of the run that created `config`. Does nothing outside a run. */
export async function sendUXSuggestion(block: Block, config?: RunConfig): Promise<void> {
  getRunLinkOrWarn(config)?.emit({ type: 'block-added', block: { ...block, id: createId() } });
}

/** Adds a line to the `log` of the reply in progress. Does nothing outside a run. */
export async function sendTraceMessage(
  { text, agentName, toolName }: { text: string; agentName?: string; toolName?: string },
  config?: RunConfig,
): Promise<void> {
  getRunLink(config)?.emit({
    type: 'logged',
    text: [agentName, toolName, text].filter(Boolean).join(': '),
  });
}

/** Registers `undo` to reverse a tool's change. Undo calls a reply's functions, newest first. */
export function onUndo(undo: () => MaybePromise<unknown>, config?: RunConfig): void {
  getRunLinkOrWarn(config)?.onUndo(undo);
}
