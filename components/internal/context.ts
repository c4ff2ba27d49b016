import { createContext } from '@lit/context';
import type { Assistant } from '../../src/composition/assistant.js';
import type { Translations } from './translations.js';

// The keys are strings, so that elements from two copies of this package share a context.

/** The headless assistant of the enclosing `<arcgis-assistant>`. */
export const assistantContext = createContext<Assistant>('assistant-shell.assistant');

/** The labels of the page's language, merged with the app's overrides. */
export const labelsContext = createContext<Translations>('assistant-shell.translations');
