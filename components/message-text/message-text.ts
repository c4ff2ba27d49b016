import { ReactiveElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { defineElement } from '../internal/define-element.js';
import { emitEvent } from '../internal/emit-event.js';
import { LazyModule, LazyModuleLoader } from '../internal/lazy-module.js';
import { localize } from '../internal/localize.js';

import { markdownLimits } from '../markdown/limits.js';
import { extractPlainText } from '../markdown/plain-text.js';
import { MarkdownRenderer, type RenderOptions } from '../markdown/renderer.js';
import { controlStyles } from '../styles/controls.js';
import englishLabels from './message-text.labels.js';
import { styles } from './message-text.styles.js';

/** The maximum number of new characters per update. The rest renders in later tasks. */
const chunkChars = { first: 16_000, subsequent: 6_000, streamed: 2_000, plain: 64_000 };
/** After an update that takes longer than this, the next one yields to the event loop. */
const slowRenderMs = 4;
const maxUpdateDelayMs = 20;
const blockActionsModule = new LazyModule(() => import('./block-actions.js'));

/**
 * Renders untrusted Markdown incrementally. It runs no scripts, and loads images only from `allowedImageOrigins`.
 *
 * @fires {CustomEvent<Error>} arcgisError - The code for Copy or Download failed to load.
 * @csspart link - A link.
 * @csspart code-block - A block of code with its header.
 * @csspart table - A table with its download button.
 * @cssprop [--arcgis-assistant-code-font-family=ui-monospace] - The font family of code.
 */
export class ArcgisAssistantMessageText extends ReactiveElement {
  static override styles = [controlStyles, styles];

  /** The Markdown source. Appending to it re-parses only the last unfinished block. */
  @property() content = '';

  /** Whether more text is expected. Open delimiters are closed, and an incomplete link renders as text. */
  @property({ type: Boolean }) streaming = false;

  /** Origins that images may load from. Any other image renders as its alt text and URL. */
  @property({ attribute: false }) allowedImageOrigins: string[] = [];

  private readonly t = localize(this, englishLabels);
  private readonly actionsLoader = new LazyModuleLoader(this, blockActionsModule);
  private renderer?: MarkdownRenderer;
  private options?: RenderOptions;
  private optionsKey = '';
  private renderedChars = 0;
  private hasUnrenderedText = false;
  /** Whether the unrendered text arrived while `streaming` was true. */
  private hasStreamed = false;
  private updateDelayMs?: number;

  /** The rendered text, without Markdown syntax. Reading it renders all of `content` synchronously. */
  get plainText(): string {
    this.renderContent(Infinity);
    return extractPlainText(this.renderRoot);
  }

  /** Resolves once all of `content` is rendered, with its code, formulas and HTML formatted. */
  async componentOnReady(): Promise<this> {
    // An HTML block can contain code or formulas, which request more modules.
    let awaitedLoad: Promise<unknown> | undefined;
    while (true) {
      const isSettled = await this.updateComplete;
      if (!isSettled) continue;
      if (awaitedLoad === this.renderer?.loading) return this;
      awaitedLoad = this.renderer?.loading;
      await awaitedLoad;
    }
  }

  protected override scheduleUpdate(): void | Promise<unknown> {
    if (this.updateDelayMs === undefined) return super.scheduleUpdate();
    return new Promise((resolve) => setTimeout(resolve, this.updateDelayMs)).then(() =>
      super.scheduleUpdate(),
    );
  }

  protected override updated(changed: PropertyValues): void {
    super.updated(changed);
    this.hasStreamed ||= this.streaming;
    const start = performance.now();
    const isComplete = this.renderContent(this.renderedChars + this.getNextChunkChars());
    const elapsedMs = performance.now() - start;
    if (!isComplete) {
      this.updateDelayMs = 0;
      this.requestUpdate();
      return;
    }
    const isSlow = this.streaming && elapsedMs > slowRenderMs;
    this.updateDelayMs = isSlow ? Math.min(elapsedMs * 2, maxUpdateDelayMs) : undefined;
    this.hasStreamed = this.streaming;
    this.preloadBlockActions();
  }

  private getNextChunkChars(): number {
    if (this.renderer?.isPlain) return chunkChars.plain;
    // The first chunks of a stream are small, because they compile the lexer's patterns and load fonts.
    if (this.hasStreamed) return Math.min(chunkChars.streamed, this.renderedChars + 200);
    return this.hasUnrenderedText ? chunkChars.subsequent : chunkChars.first;
  }

  /** Renders up to `maxChars` of `content`. Returns whether all of it is rendered. */
  private renderContent(maxChars: number): boolean {
    const content = (this.content ?? '').replace(/^\ufeff/, '');
    const isComplete = content.length <= maxChars;
    const text = isComplete ? content : content.slice(0, maxChars);
    this.renderer ??= this.createRenderer();
    this.renderer.render(text, this.streaming || !isComplete, this.getRenderOptions());
    this.renderedChars = text.length;
    this.hasUnrenderedText = !isComplete;
    return isComplete;
  }

  private createRenderer(): MarkdownRenderer {
    // `plainText` may be read before the element is connected.
    const root = ((this as { renderRoot: Node }).renderRoot ??= this.createRenderRoot());
    root.addEventListener('click', ({ target }) => {
      const button = (target as Element).closest('button');
      if (button) void this.handleButtonClick(button);
    });
    return new MarkdownRenderer(root as ShadowRoot);
  }

  private getRenderOptions(): RenderOptions {
    const { t } = this;
    const labels = {
      code: t('markdownCode'),
      copy: t('markdownCopy'),
      table: t('markdownTable'),
      download: t('markdownDownload'),
      done: t('markdownDone'),
      notDone: t('markdownNotDone'),
      tooDeep: t('markdownTooDeep', { limit: markdownLimits.nesting }),
      tooLong: t('markdownTooLong'),
    };
    const allowedImageOrigins = [...(this.allowedImageOrigins ?? [])];
    const key = [...Object.values(labels), ...allowedImageOrigins].join('\n');
    if (!this.options || key !== this.optionsKey)
      this.options = { labels, allowedImageOrigins, onModuleLoad: () => this.requestUpdate() };
    this.optionsKey = key;
    return this.options;
  }

  /** Loads the actions before the first click, because Safari allows a clipboard write only during it. */
  private preloadBlockActions(): void {
    if (blockActionsModule.getLoaded()) return;
    // Avoids a DOM query for each streamed delta of a text that has no code block.
    if (this.streaming && !this.content?.includes('```')) return;
    if (this.renderRoot.querySelector('button')) this.actionsLoader.getModule();
  }

  private async handleButtonClick(button: HTMLButtonElement): Promise<void> {
    try {
      const module = blockActionsModule.getLoaded() ?? (await blockActionsModule.load());
      module.runBlockAction(button, this.t);
    } catch (error) {
      emitEvent(this, 'arcgisError', error);
    }
  }
}

defineElement('arcgis-assistant-message-text', ArcgisAssistantMessageText);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-message-text': ArcgisAssistantMessageText;
  }
}
