// Loaded on the first endpoint error. See `loadRecovery`.
import { AssistantError } from '../../utils/errors.js';
import type { ModelChunk, ModelRequest } from '../chat-model.js';
import type { EndpointError, ErrorDetails } from './endpoint-error.js';
import type { EndpointCapabilities } from './transport.js';

export { parseError } from './parse-error.js';

/** Fields that the app did not set, and without which a request still works. */
const optionalFields = ['stream_options', 'response_format', 'tool_choice', 'include'];

export interface RejectedRequest {
  error: EndpointError;
  body: Record<string, unknown>;
  /** The app's `parameters` setting. */
  parameters?: Record<string, unknown>;
  onNotice?(error: Error): void;
}

/** Returns the capabilities with which to retry a rejected request, or `undefined` if none help. */
export function reduceCapabilities(
  capabilities: EndpointCapabilities,
  { error, body, parameters = {}, onNotice }: RejectedRequest,
): EndpointCapabilities | undefined {
  const { code, status = 0, param, reason } = error.details;
  const { toolMode, unsupportedFields } = capabilities;
  const report = (message: string) =>
    onNotice?.(new AssistantError('bad-settings', message, { cause: error }));
  const modelName = body.model ?? 'the default model';
  if (code === 'context-overflow') return undefined;

  if (toolMode === 'responses' && (status === 404 || status === 405) && !/image/i.test(reason)) {
    report(
      `Reasoning is turned off for ${modelName}: it accepts tools with reasoning only through the Responses API, which this endpoint lacks.`,
    );
    return { unsupportedFields, toolMode: 'without-reasoning' };
  }

  const isInvalidRequest = status === 400 || status === 422;
  const requiresResponses =
    (isInvalidRequest || status === 404) &&
    (/v1\/responses|responses api/i.test(reason) ||
      (param === 'reasoning_effort' && body.tools && !parameters.reasoning_effort));
  if (requiresResponses && !toolMode && 'messages' in body)
    return { unsupportedFields, toolMode: 'responses' };

  const field = optionalFields.find(
    (name) => body[name] && !parameters[name] && (param ?? reason).includes(name),
  );
  if (!isInvalidRequest || !field) return undefined;
  report(`Retrying without the request field "${field}" for ${modelName}. ${error.message}`);
  return { toolMode, unsupportedFields: [...unsupportedFields, field] };
}

/** Converts a tool call that the endpoint rejected to a failed call, which the model can correct. */
export function* createRejectedCall(
  { reason, failedGeneration = '' }: ErrorDetails,
  { tools = [], toolChoice }: ModelRequest,
): Generator<ModelChunk> {
  // The model wrote text instead of a required call. `readReply` retries a reply with no call.
  if (toolChoice && /did not call a tool/i.test(reason)) return;
  const words = `${failedGeneration} ${reason}`.match(/[\w-]+/g) ?? [];
  const name = words.find((word) => tools.some((tool) => tool.name === word)) ?? 'unknown_tool';
  yield { type: 'call', name, args: failedGeneration, error: reason };
}
