import type { CSSResult, ReactiveElement } from 'lit';
import { createLoadError } from '../../src/utils/errors.js';
import { loadModule } from './load-module.js';

/** A dynamically imported module that can be read synchronously once it has loaded. */
export class LazyModule<Module extends object> {
  #module?: Module;

  constructor(private readonly importModule: () => Promise<Module>) {}

  /** Imports the module. Rejects with the code `load-failed` if the import fails. */
  async load(): Promise<Module> {
    try {
      return (this.#module ??= await this.importModule());
    } catch (cause) {
      throw createLoadError(cause);
    }
  }

  /** Returns the module if it has loaded, after adopting its `styles` export, if any, into `root`. */
  getLoaded(root?: ShadowRoot | null): Module | undefined {
    const sheet = (this.#module as { styles?: CSSResult } | undefined)?.styles?.styleSheet;
    if (sheet && root && !root.adoptedStyleSheets.includes(sheet))
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    return this.#module;
  }
}

/** Loads a `LazyModule` when `host` first needs it to render, and then updates `host`. */
export class LazyModuleLoader<Module extends object> {
  /** Whether the import failed. It is retried on the next `online` event. */
  hasFailed = false;
  #isRequested = false;

  constructor(
    private readonly host: ReactiveElement,
    private readonly lazyModule: LazyModule<Module>,
  ) {}

  /** Returns the module, or starts loading it and returns `undefined`. */
  getModule(): Module | undefined {
    const { host, lazyModule } = this;
    const module = lazyModule.getLoaded(host.shadowRoot);
    if (module || this.#isRequested) return module;
    this.#isRequested = true;
    loadModule(
      () => lazyModule.load().then(() => host.requestUpdate()),
      () => {
        this.hasFailed = true;
        host.requestUpdate();
      },
    );
    return undefined;
  }
}
