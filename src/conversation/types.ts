import type { ErrorCode, ErrorSubcode } from '../utils/errors.js';

export type JsonSchema = Record<string, unknown>;

/** A part of a reply. A `text` block has its Markdown in `data.content`. Apps can add their own types. */
export interface Block {
  type: string;
  data?: Record<string, unknown>;
  /** Set on blocks that a run created. It is stable during streaming. */
  id?: string;
}

export type SharedState = Record<string, { value: unknown }>;

export interface SharedResource {
  id: string;
  kind: string;
  description: string;
  payload: unknown;
}

export type NewResource = Omit<SharedResource, 'id'>;

/** What one message added to the conversation's shared state and resources. */
export interface Shared {
  state?: SharedState;
  resources?: SharedResource[];
}

export type Attachment =
  | { type: 'image'; name: string; dataUrl: string }
  | { type: 'text'; name: string; text: string }
  /** Becomes a shared resource: the model sees its id and description, never its payload. */
  | { type: 'resource'; name: string; resource: NewResource };

export interface UserMessage {
  id: string;
  role: 'user';
  content: string;
  attachments?: (Exclude<Attachment, { type: 'resource' }> | ResourceMention)[];
  shared?: Shared;
}

export interface ResourceMention {
  type: 'resource';
  name: string;
  resourceId: string;
}

/** `interrupted` means that the page closed while the turn ran. */
export type TurnStatus = 'complete' | 'stopped' | 'failed' | 'interrupted';

export interface AssistantMessage {
  id: string;
  role: 'assistant';
  /** The text blocks, joined by blank lines. */
  content?: string;
  blocks?: Block[];
  /** True from the start of the turn to its end, including while an interrupt is pending. */
  isStreaming?: boolean;
  log?: string[];
  error?: string;
  errorCode?: ErrorCode;
  errorSubcode?: ErrorSubcode;
  feedback?: { positive: boolean };
  /** Absent while the turn runs, and on messages that the app added. */
  status?: TurnStatus;
  route?: Route;
  runs?: AgentRun[];
  /** The pending interrupt. */
  interrupt?: Interrupt;
  /** Present when the turn registered an undo callback. */
  undo?: 'available' | 'done';
  shared?: Shared;
  /** Present during a Retry. It is restored if the Retry ends with less text. */
  partialAnswer?: PartialAnswer;
}

/** The incomplete steps that Retry removes from a reply, and their text blocks. */
export interface PartialAnswer {
  steps: { runId: string; step: Step }[];
  blocks: Block[];
  /** The length of the reply's `content` before the Retry. */
  contentLength: number;
}

export type ChatMessage = UserMessage | AssistantMessage;

export interface Task {
  agentId: string;
  /** The part of the user message that is assigned to this agent. */
  task: string;
  /** The skill of a `/skill-name` command, or the router's choice. */
  skill?: string;
}

/** The result of routing. `tasks` is empty when no agent matches. */
export interface Route {
  tasks: Task[];
  reason: 'command' | 'pinned' | 'only-agent' | 'trigger' | 'embedding' | 'model' | 'no-agents';
}

export type SkillReason =
  'only-skill' | 'command' | 'trigger' | 'embedding' | 'model' | 'follow-up';

/** One agent's work within a turn. */
export interface AgentRun {
  id: string;
  /** Set when another agent or a tool started this run. Its text is then excluded from the reply. */
  parentId?: string;
  agentId: string;
  agentName: string;
  task: string;
  /** The runtime context, loaded once when the run started. */
  context?: string;
  skill?: { name: string; reason: SkillReason };
  steps: Step[];
  /** Answers by interrupt key, replayed when the run resumes. */
  answers?: Record<string, { asked: string; answer: unknown }>;
  /** JSON that the agent stores for its later runs, merged by key. The model never receives it. */
  metadata?: Record<string, unknown>;
  /** Warnings that belong to no call, such as those of a tool that the agent's code invoked. */
  warnings?: ToolWarning[];
  result?: RunResult;
}

export interface RunResult {
  output: string;
  summary?: string;
  status: 'success' | 'failed' | 'unknown';
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

/** Response fields that the endpoint `origin` requires in later requests. No other endpoint receives them. */
export interface Echo {
  origin: string;
  fields: Record<string, unknown>;
}

/** One reply from the model, or one step of a skill that runs without it. */
export interface Step {
  id: string;
  text: string;
  reasoning?: string;
  calls: ToolCall[];
  /** False during streaming, and permanently if the stream ended early. */
  complete: boolean;
  usage?: Usage;
  echo?: Echo;
  /** Advice for the model, sent after the last result. */
  advice?: string;
}

/** `pending` and `waiting` calls have had no effect yet. `unknown`: the page closed during the call. */
export type CallStatus =
  'pending' | 'waiting' | 'running' | 'done' | 'failed' | 'declined' | 'cancelled' | 'unknown';

/** A qualification of a tool result. The model receives it, and the chat shows it beside the result. */
export interface ToolWarning {
  /** A stable kebab-case identifier, such as `values-not-numeric`. It selects the translation. */
  code: string;
  /** An English sentence for the model. The chat shows it when `code` has no translation. */
  message: string;
  /** The placeholder values of the translation. `count` selects the plural form. */
  values?: Record<string, string | number>;
}

export interface ToolCall {
  /** A unique id that this package generates. */
  id: string;
  /** The endpoint's id, which may be missing or reused. */
  wireId?: string;
  name: string;
  args: Record<string, unknown>;
  /** The raw arguments, if they were not a JSON object. */
  brokenArgs?: string;
  /** The arguments that the tool received, if the user edited them. */
  editedArgs?: Record<string, unknown>;
  status: CallStatus;
  /** The result text that is sent to the model, truncated to `limits.toolResultChars`. */
  result?: string;
  warnings?: ToolWarning[];
  /** Whether execution started. */
  started?: boolean;
  /** The untruncated result, stored only when a later step of a skill refers to it. */
  value?: unknown;
  /** The shared resources that the call added. */
  resources?: Omit<SharedResource, 'payload'>[];
  /** The result ends the run, as its reply. */
  terminal?: boolean;
  durationMs?: number;
  echo?: Echo;
}

export type InterruptType =
  | 'boolean-choice'
  | 'single-select'
  | 'multi-select'
  | 'text-input'
  | 'form'
  | 'map-pick'
  | (string & {});

/** A request for user input, which pauses the turn. */
export interface Interrupt {
  /** A unique id that this package generates. An answer with another id is ignored. */
  id: string;
  type: InterruptType;
  /** The `kind` of the `UiInterrupt`, such as `booleanChoice` or a custom kind. */
  kind: string;
  agentId: string;
  /** The `id` of the `UiInterrupt`, by which an app identifies its interrupts. */
  name?: string;
  /** Markdown. */
  message?: string;
  options?: string[];
  metadata?: unknown;
  /** The call that runs if the user approves. With `editable`, the form's answer replaces `args`. */
  tool?: { name: string; args: Record<string, unknown>; editable?: boolean };
  /** A form's fields. `values` has their initial values. */
  schema?: JsonSchema;
  values?: Record<string, unknown>;
  /** The validation error of the last answer. */
  error?: string;
  runId?: string;
  callId?: string;
  /** Present when the interrupt is resumable after a reload. */
  key?: string;
}

/** The branches that follow one message. `tails[index]` is empty, because the active branch is in `messages`. */
export interface Fork {
  tails: ChatMessage[][];
  index: number;
}

export interface Conversation {
  id: string;
  title?: string;
  messages: readonly ChatMessage[];
  sharedState: SharedState;
  sharedResources: readonly SharedResource[];
  /** Keyed by the id of the message before the fork, or by `start` for a fork at index 0. */
  forks: Record<string, Fork>;
}
