import { AssistantError, type ErrorCode, type ErrorSubcode } from '../../utils/errors.js';

export interface ErrorDetails {
  code: ErrorCode;
  subcode?: ErrorSubcode;
  status?: number;
  /** The endpoint's own message. */
  reason: string;
  /** The request field that the endpoint rejected. */
  param?: string;
  /** A sentence to append to the message. */
  advice?: string;
  /** Set when the same request may be retried, after this delay. */
  retryDelayMs?: number;
  /** Set when the endpoint rejected the model's tool call. It is the model's raw output. */
  failedGeneration?: string;
}

export interface ErrorContext {
  response: Response;
  url: string;
  /** The number of earlier attempts at this request. */
  attempt: number;
}

/** An error that an endpoint reported, in an HTTP response or a stream event. */
export class EndpointError extends AssistantError {
  readonly status?: number;

  constructor(readonly details: ErrorDetails) {
    const { code, subcode, status, reason, param, advice } = details;
    const prefix = status ? `The model endpoint answered ${status}` : 'The model endpoint failed';
    const message = `${prefix}${param ? ` for parameter "${param}"` : ''}${reason ? `: ${reason}` : '.'}`;
    super(code, advice ? `${message.replace(/(?<![.!?])$/, '.')} ${advice}` : message, { subcode });
    this.status = status;
  }
}

export function classifyStatus(status: unknown): Pick<ErrorDetails, 'code' | 'subcode'> {
  return {
    code: status === 429 ? 'rate-limited' : 'endpoint-failed',
    subcode: status === 401 || status === 403 ? 'unauthorized' : undefined,
  };
}
