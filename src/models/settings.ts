import type { McpServerAddress } from '../tools/mcp/types.js';
import { AssistantError } from '../utils/errors.js';
import type { ChatModel, Embed, ModelTier } from './chat-model.js';
import { credentialNames, getCredentialOrigins } from './credential-origins.js';
import type { EndpointSettings } from './openai-compatible/endpoint-settings.js';

export type { Embed };

export interface ModelSettings extends EndpointSettings {
  model?: string | ChatModel;
  /** A tier that is not set uses `model`. Routing uses `fast`. */
  models?: Partial<Record<ModelTier, string | ChatModel>>;
  /** The name of an embedding model at the endpoint, or an embedding function. */
  embed?: string | Embed;
  /** The approximate token budget of a request. The oldest turns are omitted to meet it. */
  contextTokens?: number;
  /** Enables heuristics for models of a few billion parameters, such as routing by trigger. */
  smallModel?: boolean;
}

export interface Defaults extends ModelSettings {
  /** MCP servers by name, for `mcpToSkill` and `mcpTools`. */
  mcpServers?: Record<string, McpServerAddress>;
}

export type { McpServerAddress };

// Stored on `globalThis`, so that all bundled copies of this package share the defaults.
const defaultsKey = Symbol.for('assistant-shell.defaults');
const globalState = globalThis as { [defaultsKey]?: Defaults };

/**
 * Sets the default model settings of the page or process.
 *
 * @param defaults - Merged into those of earlier calls. A value of `undefined` unsets its key.
 */
export function configure(defaults: Defaults): void {
  for (const name of credentialNames) {
    const value = defaults[name];
    // A function or an object may be recreated on each render, so it does not count as new.
    const isNew =
      !value || (typeof value === 'string' && value !== globalState[defaultsKey]?.[name]);
    if (name in defaults && (isNew || defaults.baseUrl)) delete getCredentialOrigins()[name];
  }
  globalState[defaultsKey] = { ...globalState[defaultsKey], ...defaults };
}

/** Returns `overrides` merged over the configured defaults. Nullish values are ignored. */
export function applyDefaults(overrides: ModelSettings = {}): Defaults {
  const defaults = { ...globalState[defaultsKey] };
  // Credentials apply only to the `baseUrl` with which they were configured.
  if (overrides.baseUrl != null && defaults.baseUrl && overrides.baseUrl !== defaults.baseUrl) {
    delete defaults.apiKey;
    delete defaults.headers;
  }
  if (overrides.model) delete defaults.models;
  const definedEntries = Object.entries(overrides).filter(([, value]) => value != null);
  return { ...defaults, ...Object.fromEntries(definedEntries) };
}

export const hasSmallModel = (overrides?: ModelSettings) =>
  Boolean(overrides?.smallModel ?? globalState[defaultsKey]?.smallModel);

// Cached because Node resolves the path on each `import()`, and every step resolves a model.
let endpointModule: typeof import('./openai-compatible/endpoint-model.js') | undefined;

/** Returns the model of `tier`. Models with the same `owner` share their endpoint's capabilities. */
export async function resolveModel(
  overrides: ModelSettings | undefined,
  tier: ModelTier = 'default',
  owner: object | undefined = overrides,
): Promise<ChatModel> {
  const settings = applyDefaults(overrides);
  const model = settings.models?.[tier] ?? settings.model ?? settings.models?.default;
  if (typeof model === 'object') return model;
  if (!settings.baseUrl?.trim()) {
    throw new AssistantError(
      'bad-settings',
      'No model endpoint is set. Set base-url on the element, or call configure({ baseUrl, model }).',
    );
  }
  endpointModule ??= await import('./openai-compatible/endpoint-model.js');
  endpointModule.bindCredentials(settings, overrides);
  return endpointModule.createEndpointModel(settings, model, owner);
}

/** Returns the embedding function, or `undefined` if `embed` is not set. */
export async function resolveEmbed(overrides?: ModelSettings): Promise<Embed | undefined> {
  const settings = applyDefaults(overrides);
  if (typeof settings.embed !== 'string') return settings.embed;
  const { getEndpointEmbed } = await import('./openai-compatible/embeddings.js');
  return getEndpointEmbed(settings, settings.embed, overrides);
}
