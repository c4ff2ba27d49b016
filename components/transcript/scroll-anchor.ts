type Edge = 'top' | 'bottom';

/**
 * A position in the transcript that stays still while content around it changes size. It replaces
 * CSS scroll anchoring, which WebKit lacks, and which loses its node when a message is re-rendered.
 */
export class ScrollAnchor {
  #offset?: number;

  constructor(
    private readonly scroller: HTMLElement,
    private readonly getElement: () => Element | undefined,
    private readonly edge: Edge = 'top',
  ) {
    this.#offset = this.#measureOffset();
  }

  /** How far the anchor has moved within the content since the last call, in pixels. */
  takeShift(): number {
    const previous = this.#offset;
    this.#offset = this.#measureOffset();
    return previous === undefined ? 0 : (this.#offset ?? previous) - previous;
  }

  #measureOffset(): number | undefined {
    const element = this.getElement();
    if (!element?.isConnected) return undefined;
    const { scroller } = this;
    const viewport = scroller.getBoundingClientRect();
    // Client rectangles include any CSS transform or zoom of the panel, and `scrollTop` does not.
    const scale = viewport.height / scroller.offsetHeight;
    const distance = element.getBoundingClientRect()[this.edge] - viewport.top;
    return distance / (Math.abs(scale - 1) > 0.01 ? scale : 1) + scroller.scrollTop;
  }
}

/** Anchors the content that has been visible longest, whose layout is already final. */
export function selectAnchor(scroller: HTMLElement, isScrollingUp: boolean) {
  if (scroller.scrollTop <= 0) return undefined;
  const viewport = scroller.getBoundingClientRect();
  const findVisible = (elements: Iterable<Element> = []) =>
    [...elements][isScrollingUp ? 'findLast' : 'find']((element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return bottom > viewport.top && top < viewport.bottom;
    });
  const page = findVisible(findVisible(scroller.querySelectorAll('.volume'))?.children);
  if (!page) return undefined;
  const message = findVisible(page.children);
  const edge = isScrollingUp ? 'bottom' : 'top';
  if (!message?.checkVisibility({ contentVisibilityAuto: true }) || message.matches('.plain'))
    return new ScrollAnchor(scroller, () => page, edge);
  // A long answer lays out its groups of blocks only as they approach the viewport.
  const text = findVisible(message.querySelectorAll('arcgis-assistant-message-text'));
  const element = findVisible(text?.shadowRoot?.children) ?? message;
  return new ScrollAnchor(scroller, () => element);
}

/** Anchors a message: by its top if that is in view, or else by its bottom, where its buttons are. */
export function createMessageAnchor(scroller: HTMLElement, getMessage: () => Element | undefined) {
  const top = getMessage()?.getBoundingClientRect().top ?? 0;
  const edge = top < scroller.getBoundingClientRect().top ? 'bottom' : 'top';
  return new ScrollAnchor(scroller, getMessage, edge);
}
