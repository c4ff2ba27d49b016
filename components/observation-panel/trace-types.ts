import type {
  CallStatus,
  Route,
  SkillReason,
  TurnStatus,
  Usage,
} from '../../src/conversation/types.js';

export type DetailName =
  | 'task'
  | 'context'
  | 'request'
  | 'sent'
  | 'reasoning'
  | 'reply'
  | 'arguments'
  | 'edited'
  | 'result'
  | 'question'
  | 'refused'
  | 'answer'
  | 'message';

/** One span or instant of a turn. `start` and `end` are `performance.now()` timestamps. */
export interface TraceEntry {
  kind: 'route' | 'agent' | 'skill' | 'model' | 'tool' | 'question' | 'wait' | 'log' | 'problem';
  name: string;
  /** The id of the request, call, run or interrupt, by which later events refer to it. */
  id?: string;
  runId?: string;
  start: number;
  /** `undefined` while the entry is in progress. */
  end?: number;
  reason?: Route['reason'] | SkillReason;
  purpose?: string;
  url?: string;
  firstTokenMs?: number;
  status?: CallStatus;
  usage?: Usage;
  /** `undefined` after eviction by `traceLimits.chars`. */
  details?: Partial<Record<DetailName, string>>;
}

export interface TraceTurn {
  replyId: string;
  /** The start of the user message. */
  title: string;
  start: number;
  end?: number;
  status?: TurnStatus;
  entries: TraceEntry[];
}
