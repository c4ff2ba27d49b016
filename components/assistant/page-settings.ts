import { ContextProvider } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import { labelsContext } from '../internal/context.js';
import { loadModule } from '../internal/load-module.js';
import {
  createTranslator,
  normalizeLocale,
  type Label,
  type Translate,
  type Translations,
} from '../internal/translations.js';

type Labels = Translations['labels'];

/** Returns `element` and its ancestors, nearest first, across shadow roots. */
function getAncestors(element: Element | undefined): Element[] {
  const parent = element?.parentElement ?? (element?.parentNode as ShadowRoot | null)?.host;
  return element ? [element, ...getAncestors(parent)] : [];
}

/** Observes the nearest `lang` and Calcite mode class, and provides `labelsContext` for that language. */
export class PageSettingsController implements ReactiveController {
  /** `dark`, `light` or `auto`, when a Calcite mode class applies. */
  mode?: string;
  readonly #provider;
  #observer?: MutationObserver;
  #lang = '';
  #localeLabels: Labels = {};
  #mergedSources: (Labels | undefined)[] = [];

  constructor(
    private readonly host: ReactiveElement & { labels?: Labels },
    private readonly onError: (error: unknown) => void,
  ) {
    this.#provider = new ContextProvider(host, {
      context: labelsContext,
      initialValue: { locale: 'en', labels: {} },
    });
    host.addController(this);
  }

  get labels(): Labels {
    return this.#provider.value.labels;
  }

  /** The equivalent of `localize` for the host, which cannot consume a context that it provides. */
  translator<Key extends string>(defaultLabels: Record<Key, Label>): Translate<Key> {
    return createTranslator(() => this.#provider.value, defaultLabels);
  }

  hostConnected(): void {
    const ancestors = getAncestors(this.host);
    this.#observer = new MutationObserver(() => this.#readAttributes(ancestors));
    for (const element of ancestors)
      this.#observer.observe(element, { attributeFilter: ['lang', 'class'] });
    this.#readAttributes(ancestors);
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
  }

  hostUpdate(): void {
    const sources = [this.#localeLabels, this.host.labels];
    if (sources.every((source, index) => source === this.#mergedSources[index])) return;
    this.#mergedSources = sources;
    this.#provider.setValue({
      locale: normalizeLocale(this.#lang) ?? 'en',
      labels: { ...this.#localeLabels, ...this.host.labels },
    });
  }

  #readAttributes(ancestors: Element[]) {
    const findNearest = (name: string, pattern: RegExp) =>
      ancestors.map((element) => pattern.exec(element.getAttribute(name) ?? '')?.[1]).find(Boolean);
    this.mode = findNearest('class', /\bcalcite-mode-(dark|light|auto)\b/);
    this.host.requestUpdate();
    const lang = findNearest('lang', /(\S+)/) ?? 'en';
    if (lang === this.#lang) return;
    this.#lang = lang;
    loadModule(() => this.#loadLabels(lang), this.onError);
  }

  async #loadLabels(lang: string) {
    let labels: Labels = {};
    if (!/^en\b/i.test(lang)) {
      const { loadLabels } = await import('../locales/index.js');
      labels = await loadLabels(lang);
    }
    if (lang !== this.#lang) return;
    this.#localeLabels = labels;
    this.host.requestUpdate();
  }
}
