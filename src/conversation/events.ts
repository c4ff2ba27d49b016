import type { ErrorCode, ErrorSubcode } from '../utils/errors.js';
import type {
  AgentRun,
  AssistantMessage,
  Block,
  ChatMessage,
  Conversation,
  Interrupt,
  Route,
  RunResult,
  Shared,
  SkillReason,
  Step,
  ToolCall,
  TurnStatus,
  Usage,
  UserMessage,
} from './types.js';

/** Events of one agent run. */
export type RunEvent =
  | { type: 'context-loaded'; context: string }
  | { type: 'skill-activated'; name: string; reason: SkillReason }
  | { type: 'metadata-updated'; metadata: Record<string, unknown> }
  /** Replaces the run's `warnings`. */
  | { type: 'warnings-updated'; warnings: AgentRun['warnings'] }
  | { type: 'step-start'; stepId: string }
  | { type: 'text-delta'; stepId: string; text: string }
  | { type: 'reasoning-delta'; stepId: string; text: string }
  | { type: 'step-end'; step: Step }
  | { type: 'step-advised'; stepId: string; advice: string }
  | { type: 'tool-edited'; callId: string; args: Record<string, unknown> }
  | { type: 'tool-start'; callId: string; name: string; args: Record<string, unknown> }
  | ({
      type: 'tool-end';
      callId: string;
      name: string;
      value?: unknown;
      keptValue?: unknown;
    } & ToolCallOutcome)
  | { type: 'run-end'; result: RunResult };

export type ToolCallOutcome = Pick<
  ToolCall,
  'status' | 'result' | 'warnings' | 'resources' | 'terminal' | 'durationMs'
>;

/** Events of a reply, outside any one run. */
export type ReplyEvent =
  | { type: 'routed'; route: Route }
  | { type: 'run-start'; run: AgentRun }
  | { type: 'block-added'; block: Block }
  | { type: 'logged'; text: string }
  | { type: 'shared'; shared: Shared }
  | { type: 'question-asked'; interrupt: Interrupt }
  | { type: 'question-refused'; error: string }
  | { type: 'question-answered'; interrupt: Interrupt; answer: unknown }
  | { type: 'undo-changed'; undo: AssistantMessage['undo'] }
  | { type: 'feedback-given'; feedback: AssistantMessage['feedback'] }
  | { type: 'turn-resume' }
  | {
      type: 'turn-end';
      status: TurnStatus;
      error?: Error & { code?: ErrorCode; subcode?: ErrorSubcode };
    };

/** Diagnostic events. They do not change the conversation. */
export type TraceEvent =
  /** `request` is the argument of `ChatModel.stream`. */
  | { type: 'model-request'; requestId: string; purpose: string; model: string; request: unknown }
  /** `body` is the JSON text sent to the endpoint. */
  | { type: 'model-sent'; requestId: string; url: string; body: string }
  | { type: 'model-reply'; requestId: string; text: string; durationMs: number; usage?: Usage }
  | { type: 'model-waiting'; requestId: string; delayMs: number }
  /** A running tool has read `rows` of a table so far. Without `rows`, it has finished reading. */
  | { type: 'tool-progress'; rows?: { table: string; rowCount: number; totalRowCount?: number } }
  /** A non-fatal error, for the developer. */
  | { type: 'problem'; error: Error };

export type ConversationEvent =
  | { type: 'conversation-opened'; conversation: Conversation }
  /**
   * The app called `clear()`, or changed `persist` or `storage`. The next user may be another, so
   * listeners discard the previous user's data. The conversation is already empty.
   * `persist` is the key of the session that ended.
   */
  | { type: 'session-ended'; reason: 'cleared' | 'storage-changed'; persist?: string | null }
  | { type: 'conversation-renamed'; title: string }
  /** The conversation continues under a new id, because another tab changed the stored one. */
  | { type: 'conversation-copied'; id: string }
  | { type: 'messages-spliced'; start: number; deleteCount: number; messages: ChatMessage[] }
  /** Activates branch `version` of the messages from index `start`, or a new, empty branch. */
  | { type: 'branch-chosen'; start: number; version?: number }
  /** `user` is absent when the reply to the last user message is regenerated. */
  | { type: 'turn-start'; replyId: string; user?: UserMessage };

/** Every event of an assistant. The UI, storage and the inspector all read this stream. */
export type AssistantEvent =
  | ConversationEvent
  | (ReplyEvent & { replyId: string; runId?: string })
  | (RunEvent & { replyId: string; runId: string })
  | (TraceEvent & { replyId?: string; runId?: string });
