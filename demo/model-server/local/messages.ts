import type { ErrorDetails } from '../api-error.js';
import type { ReplyEvent } from '../chat/reply.js';
import type { ChatRequest } from '../chat/request.js';
import type { ModelStatus } from '../status.js';

export type ToModel =
  { type: 'generate'; id: string; request: ChatRequest } | { type: 'cancel'; id: string };

export type Outcome = ReplyEvent | { type: 'error'; details: ErrorDetails };

export type FromModel = { status: ModelStatus } | { id: string; outcome: Outcome };
