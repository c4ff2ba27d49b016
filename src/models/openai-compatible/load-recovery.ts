import { toText } from '../../utils/json.js';
import { classifyStatus, EndpointError, type ErrorContext } from './endpoint-error.js';

/** The parser loads on the first failure. If it cannot load, the error has the unparsed `body`. */
export async function createEndpointError(body: unknown, context?: ErrorContext) {
  const status = context?.response.status;
  const recovery = await loadRecovery();
  return new EndpointError(
    recovery?.parseError(body, context) ?? {
      ...classifyStatus(status),
      status,
      reason: toText(body).slice(0, 600),
    },
  );
}

/** Resolves to `undefined` when offline, so that a failed import never hides the endpoint's error. */
export const loadRecovery = () => import('./recovery.js').catch(() => undefined);
