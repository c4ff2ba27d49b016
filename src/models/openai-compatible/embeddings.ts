import type { CreateEmbeddingResponse } from 'openai/resources/embeddings';
import { bindCredentials } from './bind-credentials.js';
import { EndpointRequest } from './endpoint-request.js';
import type { Embed } from '../chat-model.js';
import type { EndpointSettings } from './endpoint-settings.js';

// Gemini accepts 100 inputs per request, the lowest limit among the endpoints in docs/models.md.
const batchSize = 100;

const embedCache = new Map<string, { settings: EndpointSettings; embed: Embed }>();
const requestFields = ['apiKey', 'headers', 'fetch', 'idleTimeoutMs'] as const;

/** Returns the same function for equal settings, because vectors are cached by embedding function. */
export function getEndpointEmbed(
  settings: EndpointSettings,
  model: string,
  overrides?: EndpointSettings,
): Embed {
  if (settings.baseUrl) bindCredentials(settings, overrides);
  const key = `${settings.baseUrl} ${model}`;
  const cached = embedCache.get(key);
  if (cached && requestFields.every((field) => cached.settings[field] === settings[field]))
    return cached.embed;
  const embed = createEmbed(settings, model);
  embedCache.set(key, { settings, embed });
  return embed;
}

function createEmbed(settings: EndpointSettings, model: string): Embed {
  return async (texts, { signal = new AbortController().signal } = {}) => {
    const vectors: number[][] = [];
    for (let start = 0; start < texts.length; start += batchSize) {
      const request = new EndpointRequest(settings, 'embeddings', { signal });
      const { data } = (await request.fetchJson({
        model,
        input: texts.slice(start, start + batchSize),
      })) as CreateEmbeddingResponse;
      vectors.push(...data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => embedding));
    }
    return vectors;
  };
}
