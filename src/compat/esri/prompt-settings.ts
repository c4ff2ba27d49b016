import { getRunContext } from '../../agents/get-run-context.js';
import { AssistantError } from '../../utils/errors.js';
import { applyDefaults, type ModelSettings } from '../../models/settings.js';
import type { RunConfig } from '../../tools/run-config.js';
import { pageAssistants } from '../../assistant/page-assistants.js';

/** Shared, so that calls outside an assistant reuse the detected endpoint capabilities. */
const emptySettings: ModelSettings = {};

const specifiesModel = ({ baseUrl, model, models, embed }: ModelSettings) =>
  Boolean(baseUrl || model || models || embed);

/**
 * Returns the run's settings, else those of the busy assistants, else those of all assistants on
 * the page, else the defaults.
 *
 * @throws `bad-settings` if the candidates use different models and no default model is set.
 */
export function resolvePromptSettings(config: RunConfig | undefined): ModelSettings {
  const runSettings = getRunContext(config)?.settings;
  if (runSettings) return runSettings;

  const assistants = [...pageAssistants];
  const busyAssistants = assistants.filter((assistant) => assistant.busy);
  const [first = emptySettings, ...others] = (busyAssistants.length ? busyAssistants : assistants)
    .map(({ settings }) => settings)
    .filter((settings) => specifiesModel(applyDefaults(settings)));
  const { baseUrl, model } = applyDefaults(first);
  const isSameModel = (other: ModelSettings) => other.baseUrl === baseUrl && other.model === model;
  if (others.map(applyDefaults).every(isSameModel)) return first;
  if (specifiesModel(applyDefaults())) return emptySettings;
  // A guess could send one assistant's text to the other's endpoint.
  throw new AssistantError(
    'bad-settings',
    "This page's assistants use different models. Pass the run's config, or call configure({ baseUrl, model }).",
  );
}
