import type { ReactiveElement } from 'lit';

interface PageObserverCallbacks {
  /** Called with the index of the first page of a volume that is near the viewport. */
  onVolumeNear(firstPage: number): void;
  /** Called for a page that is near the viewport. Returns whether it now renders in full. */
  onPageNear(page: number): boolean;
}

/** Reports the volumes and pages of the message list that come within one viewport height. */
export class PageObserver {
  readonly #observer;

  constructor(
    private readonly host: Pick<ReactiveElement, 'updateComplete'>,
    private readonly scroller: HTMLElement,
    private readonly callbacks: PageObserverCallbacks,
  ) {
    this.#observer = new IntersectionObserver((entries) => this.#handleIntersection(entries), {
      root: scroller,
      rootMargin: '100% 0px',
    });
  }

  /** Observes the current volumes. The pages of a volume are observed once it is near. */
  observeVolumes(): void {
    this.disconnect();
    for (const volume of this.scroller.querySelectorAll('.volume')) this.#observer.observe(volume);
  }

  disconnect(): void {
    this.#observer.disconnect();
  }

  #handleIntersection(entries: IntersectionObserverEntry[]) {
    let hasHydratedPage = false;
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) continue;
      this.#observer.unobserve(target);
      const page = Number((target as HTMLElement).dataset.page);
      if (target.matches('.volume')) {
        for (const child of target.children) this.#observer.observe(child);
        this.callbacks.onVolumeNear(page);
      } else if (this.callbacks.onPageNear(page)) {
        hasHydratedPage = true;
      }
    }
    if (hasHydratedPage) void this.#preserveScrollTop();
  }

  /** WebKit resets `scrollTop` to 0 when a slot is added to the shadow root, as a hydrated page does. */
  async #preserveScrollTop() {
    const { scrollTop } = this.scroller;
    await this.host.updateComplete;
    // Lets the new messages render their own content before layout is forced.
    for (const message of this.scroller.querySelectorAll('.page > [role=article]'))
      await (message as Partial<ReactiveElement>).updateComplete;
    if (this.scroller.scrollTop === 0) this.scroller.scrollTop = scrollTop;
  }
}
