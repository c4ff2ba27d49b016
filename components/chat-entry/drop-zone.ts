import type { ReactiveController, ReactiveElement } from 'lit';

export interface DropZoneHost extends ReactiveElement {
  disabled: boolean;
  addFiles(files: Iterable<File>): unknown;
}

/** Attaches files that are dropped on the message input, or on the assistant that renders it. */
export class DropZoneController implements ReactiveController {
  /** Whether files are being dragged over the drop zone. */
  isActive = false;
  readonly #host;
  #listenerController?: AbortController;

  constructor(host: DropZoneHost) {
    this.#host = host;
    host.addController(this);
  }

  hostConnected(): void {
    const { host: shadowHost } = this.#host.getRootNode() as Partial<ShadowRoot>;
    const dropTarget =
      shadowHost?.localName === 'arcgis-assistant' ? (shadowHost as HTMLElement) : this.#host;
    this.#listenerController = new AbortController();
    const { signal } = this.#listenerController;
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      dropTarget.addEventListener(type, (event) => this.#handleDrag(event), { signal });
  }

  hostDisconnected(): void {
    this.#listenerController?.abort();
  }

  #acceptsDrag(event: DragEvent) {
    // A slotted drop target or file input of the app takes precedence.
    if (event.defaultPrevented || this.#host.disabled) return false;
    const [target] = event.composedPath();
    if (target instanceof HTMLInputElement && target.type === 'file') return false;
    return event.dataTransfer?.types.includes('Files') ?? false;
  }

  #handleDrag(event: DragEvent) {
    const isAccepted = this.#acceptsDrag(event);
    this.isActive = isAccepted && event.type === 'dragover';
    this.#host.requestUpdate();
    if (!isAccepted) return;
    event.preventDefault();
    if (event.type === 'drop') this.#host.addFiles(event.dataTransfer?.files ?? []);
  }
}
