import { AssistantError, getErrorMessage } from '../../../utils/errors.js';
import { getParentPort } from '../../worker/parent-port.js';
import { createFileError } from '../errors.js';
import type { SerializedError, TaskResponse } from '../protocol.js';

export interface TaskContext {
  reportProgress(fraction: number): void;
  sendBatch(json: string): void;
  /** Buffers that move to the main thread with the result. */
  transfer: ArrayBuffer[];
}

function serializeError(error: unknown): SerializedError {
  const { code, message, option, choices }: SerializedError =
    error instanceof AssistantError
      ? error
      : createFileError(`The file is invalid: ${getErrorMessage(error)}`);
  return { code, message, ...(option && { option, choices }) };
}

/** Answers the worker's request with the result of `run`. */
export function serveTask<Request, Result>(
  run: (request: Request, context: TaskContext) => Result | Promise<Result>,
): void {
  const port = getParentPort<Request, TaskResponse<Result>>();
  let reportedFraction = 0;
  const context: TaskContext = {
    reportProgress(fraction) {
      if (fraction < reportedFraction + 0.01) return;
      reportedFraction = fraction;
      port.postMessage({ type: 'progress', fraction });
    },
    sendBatch: (json) => port.postMessage({ type: 'batch', json }),
    transfer: [],
  };
  port.addEventListener('message', async ({ data }) => {
    try {
      port.postMessage({ type: 'done', result: await run(data, context) }, context.transfer);
    } catch (error) {
      port.postMessage({ type: 'error', error: serializeError(error) });
    }
  });
  port.postMessage({ type: 'started' });
}
