import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { createMessageAnchor, ScrollAnchor, selectAnchor } from './scroll-anchor.js';

/** Zoomed pages scroll by fractions of a pixel. */
const bottomTolerancePx = 3;
const startMarginPx = 8;

/**
 * Keeps the scroller at its end until the user scrolls up. It measures only in scroll events
 * and resize callbacks, where layout is already done.
 */
export class AutoScrollController implements ReactiveController {
  /** Whether the user has scrolled away from the end. */
  isScrolledUp = false;
  #isFollowing = true;
  #lastScrollTop = 0;
  #wasDisconnected = false;
  #isReplacingContent = false;
  /** The elements passed to `revealStart()` since the last `followLatest()`. */
  #revealTargets: (() => Element | null | undefined)[] = [];
  #anchor?: ScrollAnchor;
  readonly #observer = new ResizeObserver(() => this.#handleResize());

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly scroller: HTMLElement,
  ) {
    scroller.addEventListener('scroll', () => this.#handleScroll(), { passive: true });
    // Keeps a clicked `<summary>` at the same position while its content expands.
    scroller.addEventListener('click', (event) => {
      const isSummary = (target: EventTarget) => (target as Element).localName === 'summary';
      const summary = event.composedPath().find(isSummary) as Element | undefined;
      if (!summary) return;
      this.#isFollowing = false;
      this.#anchor = new ScrollAnchor(scroller, () => summary);
    });
    host.addController(this);
  }

  hostConnected(): void {
    this.#observer.observe(this.scroller);
    this.#observer.observe(this.scroller.firstElementChild!);
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
    this.#wasDisconnected = true;
  }

  followLatest(): void {
    this.#revealTargets = [];
    this.#isFollowing = true;
    this.ignoreNextScroll();
  }

  /** Keeps a message in place while it and the messages after it are replaced. */
  pinMessage(getMessage: () => Element | undefined): void {
    this.#isFollowing = false;
    this.#anchor = createMessageAnchor(this.scroller, getMessage);
    this.ignoreNextScroll();
  }

  /** Treats scrolling before the next layout as caused by replaced content, not by the user. */
  ignoreNextScroll(): void {
    this.#isReplacingContent = true;
    // Observing again triggers the callback after the next layout, even if no size changes.
    this.#observer.unobserve(this.scroller);
    if (this.scroller.isConnected) this.#observer.observe(this.scroller);
  }

  /** Following stops at the start of this element if it is, or becomes, taller than the viewport. */
  revealStart(getElement: () => Element | null | undefined): void {
    this.#revealTargets.push(getElement);
  }

  scrollToEnd(): void {
    const { scroller } = this;
    // An empty chat that overflows its panel stays at the top.
    scroller.scrollTop = scroller.firstElementChild?.matches('.empty') ? 0 : scroller.scrollHeight;
    this.#lastScrollTop = scroller.scrollTop;
  }

  /** Scrolls by the distance that the anchor has moved, so that it appears to stay still. */
  #restoreAnchor() {
    const shift = this.#isFollowing ? 0 : (this.#anchor?.takeShift() ?? 0);
    if (Math.abs(shift) < 0.5) return;
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    // The browser has already reduced `scrollTop` if the content became too short for it.
    const isClamped = this.#lastScrollTop > scrollHeight - clientHeight;
    this.scroller.scrollTop = (isClamped ? this.#lastScrollTop : scrollTop) + shift;
    this.#lastScrollTop += shift;
  }

  #stopAtTallTarget() {
    const { scroller } = this;
    const tallRect = this.#revealTargets
      .map((getElement) => getElement())
      .flatMap((element) =>
        element instanceof HTMLSlotElement
          ? element.assignedElements({ flatten: true })
          : (element ?? []),
      )
      .map((element) => element.getBoundingClientRect())
      .find(({ height }) => height > scroller.clientHeight);
    if (!tallRect) return;
    this.#revealTargets = [];
    this.#isFollowing = false;
    scroller.scrollTop += tallRect.top - scroller.getBoundingClientRect().top - startMarginPx;
    this.#lastScrollTop = scroller.scrollTop;
  }

  #handleResize() {
    if (!this.scroller.clientHeight) return;
    if (this.#isFollowing) {
      this.scrollToEnd();
      this.#stopAtTallTarget();
    } else if (this.#wasDisconnected) this.scroller.scrollTop = this.#lastScrollTop;
    this.#wasDisconnected = false;
    this.#isReplacingContent = false;
    this.#handleScroll();
  }

  #handleScroll() {
    if (!this.scroller.clientHeight || this.#wasDisconnected) return;
    this.#restoreAnchor();
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    if (scrollHeight - clientHeight - scrollTop <= bottomTolerancePx) this.#isFollowing = true;
    else if (scrollTop < this.#lastScrollTop && !this.#isReplacingContent)
      this.#isFollowing = false;
    if (this.#isFollowing) this.#anchor = undefined;
    else if (!this.#anchor || Math.abs(scrollTop - this.#lastScrollTop) >= 1)
      this.#anchor = selectAnchor(this.scroller, scrollTop < this.#lastScrollTop);
    this.#lastScrollTop = scrollTop;
    const isScrolledUp = !this.#isFollowing;
    if (isScrolledUp === this.isScrolledUp) return;
    this.isScrolledUp = isScrolledUp;
    this.host.requestUpdate();
  }
}
