import { LitElement, type PropertyDeclaration } from 'lit';
import { property } from 'lit/decorators.js';
import { Assistant } from '../../src/composition/assistant.js';
import type { AssistantSettings as Settings } from '../../src/assistant/options.js';
import { parseListAttribute } from '../internal/attributes.js';

const settingProperty = (options: PropertyDeclaration = { attribute: false }) =>
  property({ ...options, isSetting: true } as PropertyDeclaration);

/** The base class of `<arcgis-assistant>`. It forwards setting properties to the headless assistant. */
export class SettingsElement extends LitElement {
  /** The headless assistant, which owns all conversation state. */
  readonly assistant: Assistant = new Assistant();

  /** The base URL of an OpenAI-compatible endpoint. */
  @settingProperty({ attribute: 'base-url' }) baseUrl?: string;
  /** The model's name, or as a property a `ChatModel`. */
  @settingProperty({}) model?: Settings['model'];
  /** `chat` for Chat Completions, or `responses`. */
  @settingProperty({}) api?: Settings['api'];
  /** Enables routing and tool-choice heuristics for models of a few billion parameters. */
  @settingProperty({ attribute: 'small-model', type: Boolean }) smallModel?: boolean;
  /** Stores conversations in IndexedDB under this key. An empty attribute means `default`. */
  @settingProperty({ converter: (key) => (key === '' ? 'default' : key) }) persist?: string | null;
  /** The agents that automatic routing can select. As an attribute, ids separated by spaces or commas. */
  @settingProperty({ attribute: 'allowed-agent-ids', converter: parseListAttribute })
  allowedAgentIds?: Settings['allowedAgentIds'];
  /** Sends every message to the agent with this id, without routing. */
  @settingProperty({ attribute: 'always-use-agent-id' }) alwaysUseAgentId?: string | null;
  /** Turns off the offer to save repeated work as a skill. */
  @settingProperty({ attribute: 'skillify-disabled', type: Boolean }) skillifyDisabled?: boolean;
  /** An API key, or a function that returns one for each request. It has no attribute. */
  @settingProperty() apiKey?: Settings['apiKey'];
  /** A model for each of the tiers `fast`, `default` and `advanced`. */
  @settingProperty() models?: Settings['models'];
  /** Extra headers for every request. */
  @settingProperty() headers?: Settings['headers'];
  /** Replaces the global `fetch` for model requests. */
  @settingProperty() fetch?: Settings['fetch'];
  /** Extra fields for every request, such as `temperature`. */
  @settingProperty() parameters?: Settings['parameters'];
  /** The maximum time in milliseconds without data from the endpoint. */
  @settingProperty() idleTimeoutMs?: number;
  /** An embedding model's name, or a function. */
  @settingProperty() embed?: Settings['embed'];
  /** The approximate token limit of a request. The oldest turns are omitted to stay within it. */
  @settingProperty() contextTokens?: number;
  /** The app's geocoder, for the provided map tools. */
  @settingProperty() geocode?: Settings['geocode'];
  /** Describes the map's layers and hides fields from the model, by layer id or title. */
  @settingProperty() layers?: Settings['layers'];
  /** A custom store for conversations. */
  @settingProperty() storage?: Settings['storage'];

  // Forwards a setting synchronously, since the app may send a message before the next render.
  override requestUpdate(...change: Parameters<LitElement['requestUpdate']>): void {
    const [name, , options] = change;
    if (name && options && 'isSetting' in options)
      this.assistant.update({ [name]: this[name as keyof this] });
    super.requestUpdate(...change);
  }
}
