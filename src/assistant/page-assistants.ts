import type { ModelSettings } from '../models/settings.js';

interface PageAssistant {
  readonly settings: ModelSettings;
  readonly busy: boolean;
}

// Stored on the global object, so that two bundles that each contain this package share it.
const key = Symbol.for('assistant-shell.page-assistants');
const globalState = globalThis as { [key]?: Set<PageAssistant> };

/** The assistants of the connected elements. A prompt that has no `config` uses their model. */
export const pageAssistants = (globalState[key] ??= new Set());
