export interface ErrorDetails {
  status: number;
  message: string;
  code?: string;
  /** The invalid request field. */
  param?: string;
}

/** A failure that reaches the client in OpenAI's shape. */
export class ApiError extends Error {
  constructor(readonly details: ErrorDetails) {
    super(details.message);
  }
}

export const getErrorMessage = (error: unknown): string =>
  error instanceof Error
    ? error.message + (error.cause instanceof Error ? ` (${error.cause.message})` : '')
    : String(error);

export const getErrorDetails = (error: unknown): ErrorDetails =>
  error instanceof ApiError ? error.details : { status: 500, message: getErrorMessage(error) };

export function createErrorBody({ status, ...details }: ErrorDetails) {
  return { error: { type: status < 500 ? 'invalid_request_error' : 'server_error', ...details } };
}
