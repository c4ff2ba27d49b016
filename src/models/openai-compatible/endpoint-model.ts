import type { ChatModel, ModelRequest } from '../chat-model.js';
import { mayBeTruncated } from '../prompt-usage.js';
import { chatCompletionsTransport } from './chat-completions.js';
import { EndpointError } from './endpoint-error.js';
import { EndpointRequest, resolveEndpointUrl } from './endpoint-request.js';
import type { EndpointSettings } from './endpoint-settings.js';
import { loadRecovery } from './load-recovery.js';
import type { EndpointCapabilities, RequestBody, Transport } from './transport.js';

export { bindCredentials } from './bind-credentials.js';

const capabilitiesByOwner = new WeakMap<object, Map<string, EndpointCapabilities>>();

/** Builds the body fields for `request`, without those that the endpoint does not support. */
async function buildSupportedFields(
  transport: Transport,
  request: ModelRequest,
  origin: string,
  { toolMode, unsupportedFields }: EndpointCapabilities,
): Promise<RequestBody> {
  const fields = Object.fromEntries(
    Object.entries(await transport.buildBody(request, origin)).filter(
      ([name, value]) => value !== undefined && !unsupportedFields.includes(name),
    ),
  );
  if (toolMode === 'without-reasoning' && fields.tools) fields.reasoning_effort = 'none';
  return fields;
}

/**
 * Creates a model at an OpenAI-compatible endpoint. A rejected request is retried with reduced
 * capabilities, which models with the same `owner` share. Without `model`, the endpoint selects one.
 */
export function createEndpointModel(
  settings: EndpointSettings,
  model?: string,
  owner: object = settings,
): ChatModel {
  const baseUrl = resolveEndpointUrl(settings, '');
  const modelKey = `${baseUrl.origin}${baseUrl.pathname} ${model ?? ''}`;
  const capabilitiesByModel = capabilitiesByOwner.get(owner) ?? new Map();
  capabilitiesByOwner.set(owner, capabilitiesByModel);
  const { parameters = {} } = settings;

  return {
    name: model ?? baseUrl.origin,
    async *stream(request, options) {
      let capabilities: EndpointCapabilities = capabilitiesByModel.get(modelKey) ?? {
        unsupportedFields: [],
      };
      for (;;) {
        const useResponses = settings.api === 'responses' || capabilities.toolMode === 'responses';
        const transport = useResponses
          ? (await import('./responses.js')).responsesTransport
          : chatCompletionsTransport;
        const origin = `${modelKey} ${transport.path}`;
        const fields = await buildSupportedFields(transport, request, origin, capabilities);
        const body = {
          model,
          ...(transport.mergeParameters?.(parameters, fields) ?? { ...parameters, ...fields }),
        };

        try {
          const events = new EndpointRequest(settings, transport.path, options).streamEvents(body);
          const usage = yield* transport.parseStream(events, origin);
          // Cached only after a success, so that one spurious error has no lasting effect.
          capabilitiesByModel.set(modelKey, capabilities);
          if (usage && mayBeTruncated(request, usage))
            (await import('../prompt-truncation.js')).checkPromptUsage(request, usage);
          return;
        } catch (error) {
          if (!(error instanceof EndpointError)) throw error;
          const recovery = await loadRecovery();
          if (!recovery) throw error;
          if (error.details.failedGeneration !== undefined && request.tools?.length)
            return yield* recovery.createRejectedCall(error.details, request);
          const { onNotice } = options;
          const reducedCapabilities = recovery.reduceCapabilities(capabilities, {
            error,
            body,
            parameters,
            onNotice,
          });
          if (!reducedCapabilities) throw error;
          capabilities = reducedCapabilities;
        }
      }
    },
  };
}
