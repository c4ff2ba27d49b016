import { html, type ReactiveController, type ReactiveElement } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { keyed } from 'lit/directives/keyed.js';
import type { ChatMessage } from '../../src/conversation/types.js';
import { LazyModule, LazyModuleLoader } from '../internal/lazy-module.js';
import type { PageObserver } from './page-observer.js';

const messagesPerPage = 10;
const pagesPerVolume = 20;
/** The number of newest pages, which are always hydrated. */
const recentPageCount = 2;

const pageObserverModule = new LazyModule(() => import('./page-observer.js'));

export interface MessageRenderer {
  renderFull(message: ChatMessage, index: number): unknown;
  renderPlain(message: ChatMessage): unknown;
}

const createRange = (start: number, end: number) =>
  Array.from({ length: end - start }, (_, offset) => start + offset);

/**
 * Renders a long message list at the cost of a short one. Messages are grouped in pages, and pages
 * in volumes, which both Lit and the browser can skip as a whole. A page renders as plain text, for
 * find-in-page and screen readers, until it nears the viewport. It is then hydrated: rendered in full.
 */
export class MessageListController implements ReactiveController {
  #messages: readonly ChatMessage[] = [];
  /** A page or volume renders again when its revision changes. */
  readonly #pageRevisions: number[] = [];
  readonly #volumeRevisions: number[] = [];
  #lastRevision = 0;
  #firstStaleIndex = 0;
  readonly #hydratedPages = new Set<number>();
  readonly #nearVolumes = new Set<number>();
  #isInitialRender = true;
  readonly #observerLoader;
  #observer?: PageObserver;
  #observedPageCount = 0;

  constructor(
    private readonly host: ReactiveElement,
    private readonly scroller: HTMLElement,
    private readonly renderer: MessageRenderer,
    private conversationId: string,
  ) {
    this.#observerLoader = new LazyModuleLoader(host, pageObserverModule);
    host.addController(this);
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
    this.#observedPageCount = 0;
  }

  hostUpdated(): void {
    const pageCount = this.#pageCount;
    if (pageCount <= recentPageCount) this.#observedPageCount = 0;
    else if (pageCount !== this.#observedPageCount && this.host.isConnected) this.#observePages();
  }

  /** Resets the hydration state if `conversationId` differs from the current one. */
  setConversation(conversationId: string): void {
    if (conversationId === this.conversationId) return;
    this.conversationId = conversationId;
    this.#hydratedPages.clear();
    this.#nearVolumes.clear();
    this.#observedPageCount = 0;
    this.#firstStaleIndex = 0;
    this.#isInitialRender = true;
  }

  findMessageElement(index: number): Element | undefined {
    const page = Math.floor(index / messagesPerPage);
    const pageElement = this.scroller.querySelector(`.page[data-page="${page}"]`);
    return pageElement?.children[index % messagesPerPage];
  }

  /** Forces the messages from `index` on to render again, even if their identity is unchanged. */
  invalidateFrom(index: number): void {
    this.#firstStaleIndex = Math.min(this.#firstStaleIndex, index);
  }

  /** Returns true once per conversation: after its first render, if that includes plain-text pages. */
  consumeInitialScroll(): boolean {
    const isInitialRender = this.#isInitialRender;
    this.#isInitialRender = !this.#messages.length;
    return isInitialRender && this.#pageCount > recentPageCount;
  }

  /** Renders `messages`. A change in `dependencies` renders every page again. */
  render(messages: readonly ChatMessage[], dependencies: unknown[]) {
    this.#invalidateChangedPages(messages);
    const volumes = createRange(0, Math.ceil(this.#pageCount / pagesPerVolume)).map((volume) =>
      guard([this.#volumeRevisions[volume], ...dependencies], () =>
        this.#renderVolume(volume, dependencies),
      ),
    );
    return keyed(this.conversationId, volumes);
  }

  get #pageCount() {
    return Math.ceil(this.#messages.length / messagesPerPage);
  }

  #isOldPage(page: number) {
    return page < this.#pageCount - recentPageCount;
  }

  #invalidateChangedPages(messages: readonly ChatMessage[]) {
    const previous = this.#messages;
    if (messages === previous && this.#firstStaleIndex === Infinity) return;
    const limit = Math.min(this.#firstStaleIndex, messages.length);
    let changeIndex = 0;
    while (changeIndex < limit && messages[changeIndex] === previous[changeIndex]) changeIndex++;
    this.#messages = messages;
    this.#firstStaleIndex = Infinity;
    // A change of length also changes which message is last, and which pages are recent.
    const margin = messages.length === previous.length ? 0 : recentPageCount;
    const firstPage = Math.max(Math.floor(changeIndex / messagesPerPage) - margin, 0);
    for (let page = firstPage; page < this.#pageCount; page++) this.#invalidatePage(page);
  }

  #invalidatePage(page: number) {
    const revision = ++this.#lastRevision;
    this.#pageRevisions[page] = revision;
    this.#volumeRevisions[Math.floor(page / pagesPerVolume)] = revision;
  }

  #renderVolume(volume: number, dependencies: unknown[]) {
    const firstPage = volume * pagesPerVolume;
    const endPage = Math.min(firstPage + pagesPerVolume, this.#pageCount);
    const pages = createRange(firstPage, endPage).map((page) =>
      guard([this.#pageRevisions[page], ...dependencies], () => this.#renderPage(page)),
    );
    // The pages of a skipped volume have no layout box, so they could not hydrate ahead of the viewport.
    const isSkipped = this.#isOldPage(endPage - 1) && !this.#nearVolumes.has(volume);
    return html`<div class="volume ${isSkipped ? 'old' : ''}" data-page=${firstPage}>
      ${pages}
    </div>`;
  }

  #renderPage(page: number) {
    const firstIndex = page * messagesPerPage;
    const isOld = this.#isOldPage(page);
    if (!isOld) this.#hydratedPages.add(page);
    const messages = this.#messages.slice(firstIndex, firstIndex + messagesPerPage);
    const content = this.#hydratedPages.has(page)
      ? messages.map((message, offset) => this.renderer.renderFull(message, firstIndex + offset))
      : messages.map((message) => this.renderer.renderPlain(message));
    return html`<div class="page ${isOld ? 'old' : ''}" data-page=${page}>${content}</div>`;
  }

  /** Old pages stay plain text until the observer's module has loaded. */
  #observePages() {
    const module = this.#observerLoader.getModule();
    if (!module) return;
    const updatePage = (page: number) => {
      this.#invalidatePage(page);
      this.host.requestUpdate();
    };
    this.#observer ??= new module.PageObserver(this.host, this.scroller, {
      onVolumeNear: (firstPage) => {
        this.#nearVolumes.add(firstPage / pagesPerVolume);
        updatePage(firstPage);
      },
      onPageNear: (page) => {
        if (this.#hydratedPages.has(page)) return false;
        this.#hydratedPages.add(page);
        updatePage(page);
        return true;
      },
    });
    this.#observer.observeVolumes();
    this.#observedPageCount = this.#pageCount;
  }
}
