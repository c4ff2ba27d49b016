import type { Links } from 'marked';
import { LazyModule } from '../internal/lazy-module.js';
import { BlockStream } from './block-stream.js';
import type { BlockLabels } from './block-views.js';
import { createInlineViews } from './inline-views.js';
import { DomPatcher } from './dom-patcher.js';
import { extendedSyntaxModule, extendedSyntaxTrigger } from './extended-syntax-module.js';
import type { ElementView, View } from './view.js';

export interface RenderOptions {
  labels: BlockLabels;
  allowedImageOrigins: readonly string[];
  /** Requests another `render`, because a module that the text needs has loaded. */
  onModuleLoad(): void;
}

const highlightModule = new LazyModule(() => import('./highlight.js'));
const formulaModule = new LazyModule(() => import('./formula.js'));
const htmlModule = new LazyModule(() => import('./html-block.js'));

// Matches more labels than CommonMark does, which is safe: it only selects the blocks to parse again.
const normalizeLinkLabel = (label: string) => label.toLowerCase().toUpperCase().replace(/\s/g, '');

/** Renders Markdown into a shadow root, and updates the DOM incrementally as the text changes. */
export class MarkdownRenderer {
  /** Settles once each module that the rendered text needs has loaded or failed to load. */
  loading?: Promise<unknown>;
  private readonly patcher: DomPatcher;
  private stream?: BlockStream;
  private options!: RenderOptions;
  private links: Links = {};
  private renderedLinks = new Map<string, string>();
  private readonly requestedModules = new Set<LazyModule<object>>();
  private hasNewModule = false;
  /** Whether `stream` has parsed text that needs `extendedSyntaxModule`, before it had loaded. */
  private isAwaitingSyntax = false;

  constructor(private readonly root: ShadowRoot) {
    this.patcher = new DomPatcher(root, (view) => this.parseSource(view));
  }

  /** Whether the text has exceeded a limit, after which the rest renders as plain text. */
  get isPlain(): boolean {
    return !!this.stream?.isPlain;
  }

  /** Renders `text`. Passing a different `options` object parses all blocks again. */
  render(text: string, isStreaming: boolean, options: RenderOptions): void {
    const hasNewOptions = options !== this.options;
    this.options = options;
    const hasNewSyntax = this.isAwaitingSyntax && Boolean(extendedSyntaxModule.getLoaded());
    if (hasNewSyntax) this.isAwaitingSyntax = false;
    if (hasNewOptions || hasNewSyntax || !this.stream?.canContinue(text))
      this.stream = new BlockStream(options.labels);
    this.requestSyntaxIfNeeded(text.slice(this.stream.checkpointOffset));
    const { views, links } = this.stream.parse(text, isStreaming);
    const changedLabels = this.updateLinks(links);
    const isAllStale = hasNewOptions || hasNewSyntax || this.hasNewModule;
    this.hasNewModule = false;

    const isStale = ({ source = '', language }: ElementView) =>
      isAllStale ||
      (language === undefined &&
        !!source
          .match(/\[(?:\\.|[^[\]\\])+\]/g)
          ?.some((reference) => changedLabels.has(normalizeLinkLabel(reference))));
    const hasStaleViews = isAllStale || changedLabels.size > 0;
    this.patcher.patch(views, hasStaleViews ? isStale : undefined);
  }

  private requestSyntaxIfNeeded(unparsedText: string): void {
    if (extendedSyntaxModule.getLoaded() || !extendedSyntaxTrigger.test(unparsedText)) return;
    this.isAwaitingSyntax = true;
    this.getModule(extendedSyntaxModule);
  }

  /** Stores `links`, and returns the labels whose definitions were added, removed or changed. */
  private updateLinks(links: Links): Set<string> {
    const changed = new Set<string>();
    const previousLinks = this.renderedLinks;
    this.links = links;
    this.renderedLinks = new Map();
    for (const [label, { href, title }] of Object.entries(links)) {
      const target = `${href} ${title}`;
      this.renderedLinks.set(label, target);
      if (previousLinks.get(label) !== target) changed.add(normalizeLinkLabel(`[${label}]`));
      previousLinks.delete(label);
    }
    for (const label of previousLinks.keys()) changed.add(normalizeLinkLabel(`[${label}]`));
    return changed;
  }

  private parseSource({ source = '', language, syntax, isOpen = false }: ElementView): View[] {
    const { allowedImageOrigins, labels } = this.options;
    if (syntax === 'tex') return this.getModule(formulaModule)?.typesetFormula(source) ?? [source];
    if (syntax === 'html')
      return this.getModule(htmlModule)?.convertHtmlBlock(source, isOpen, labels) ?? [source];
    if (language === undefined) {
      const context = { links: this.links, allowedImageOrigins, tooDeepLabel: labels.tooDeep };
      return createInlineViews(source, isOpen, context);
    }
    if (!language) return [source];
    return this.getModule(highlightModule)?.highlightCode(source, language) ?? [source];
  }

  /** Returns the module with its styles adopted, or starts loading it and returns `undefined`. */
  private getModule<Module extends object>(lazyModule: LazyModule<Module>): Module | undefined {
    const module = lazyModule.getLoaded(this.root);
    if (module || this.requestedModules.has(lazyModule)) return module;
    this.requestedModules.add(lazyModule);
    const request = lazyModule.load().then(
      () => {
        this.hasNewModule = true;
        this.options.onModuleLoad();
      },
      // The source stays visible as text, and the next answer requests the module again.
      () => undefined,
    );
    this.loading = Promise.all([this.loading, request]);
    return undefined;
  }
}
