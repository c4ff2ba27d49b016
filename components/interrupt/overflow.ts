import type { ReactiveController, ReactiveElement } from 'lit';

/** Detects content below the visible part of `.body`, which overlay scrollbars do not indicate. */
export class OverflowController implements ReactiveController {
  hasMore = false;
  #observer?: IntersectionObserver;

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  hostConnected(): void {
    if (this.host.hasUpdated) this.hostUpdated();
  }

  hostUpdated(): void {
    const root = this.host.renderRoot.querySelector('.body');
    if (!root || root === this.#observer?.root || !this.host.isConnected) return;
    this.hostDisconnected();
    const handleIntersection = (entries: IntersectionObserverEntry[]) => {
      this.hasMore = !entries.at(-1)?.isIntersecting;
      this.host.requestUpdate();
    };
    this.#observer = new IntersectionObserver(handleIntersection, { root });
    this.#observer.observe(root.lastElementChild!);
  }

  hostDisconnected(): void {
    this.#observer?.disconnect();
    this.#observer = undefined;
  }

  readonly scrollDown = () => {
    const body = this.#observer?.root as Element | undefined;
    body?.scrollBy(0, body.clientHeight * 0.7);
  };
}
