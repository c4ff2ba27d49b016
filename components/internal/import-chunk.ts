import { createLoadError } from '../../src/utils/errors.js';

const loadedUrls = new Set<string>();

/**
 * Wraps every dynamic `import()` of `dist/browser`. Firefox and older versions of Chromium cache a
 * failed import until the page reloads, so while the browser is offline the chunk is requested with
 * `fetch` first, and `load` is called only if that succeeds.
 */
async function importChunk<Module>(
  load: () => Promise<Module>,
  importerUrl?: string,
): Promise<Module> {
  // Read from `load`, since an app that bundles this build again rewrites or removes the specifier.
  const specifier = /import\(["'`]([^"'`]+)/.exec(String(load))?.[1];
  const url = specifier && importerUrl ? new URL(specifier, importerUrl).href : '';
  try {
    if (url && !loadedUrls.has(url) && globalThis.navigator?.onLine === false)
      await fetch(url, { mode: 'no-cors' });
    const module = await load();
    loadedUrls.add(url);
    return module;
  } catch (cause) {
    throw createLoadError(cause);
  }
}

// A global, since vite.browser.config.ts inserts the calls after the chunks have been linked.
Object.assign(globalThis, { [Symbol.for('assistant-shell.importChunk')]: importChunk });
