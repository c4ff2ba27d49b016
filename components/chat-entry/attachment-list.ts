import { html, nothing, type ReactiveElement } from 'lit';
import { ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Attachment } from '../../src/conversation/types.js';
import { getErrorMessage } from '../../src/utils/errors.js';
import { limits } from '../../src/utils/limits.js';
import { decodeImage } from '../internal/decode-image.js';
import { renderIcon } from '../internal/icon.js';
import { localize } from '../internal/localize.js';
import labels from './attachments.labels.js';
import type { InputErrorList } from './input-error-list.js';
import { InputError } from './input-error.js';
import { renderRemoveButton } from './remove-button.js';

export interface AttachmentHost extends ReactiveElement {
  attachments: Attachment[];
}

const maxAttachments = 20;
const thumbnailSize = 64;

const icons = {
  text: 'M14 3H6v18h12V7zv4h4M9 13h6m-6 4h4',
  resource: 'm12 4 9 5-9 5-9-5zM3 14l9 5 9-5',
};

/** Uses a canvas, since a strict CSP blocks an `<img>` with a data URL. */
async function drawThumbnail(canvas: HTMLCanvasElement, dataUrl: string) {
  const image = await decodeImage(dataUrl);
  const cropSize = Math.min(image.width, image.height);
  const left = (image.width - cropSize) / 2;
  const top = (image.height - cropSize) / 2;
  const context = canvas.getContext('2d');
  context?.drawImage(image, left, top, cropSize, cropSize, 0, 0, thumbnailSize, thumbnailSize);
  image.close();
}

const getTextLength = (attachment: Attachment) =>
  attachment.type === 'text' ? attachment.text.length : 0;

/** Reads files into `host.attachments`, and renders that list. */
export class AttachmentList {
  /** The announcement for screen readers. */
  statusText = '';
  readonly #host;
  readonly #errors;
  readonly #t;
  readonly #drawnCanvases = new WeakSet<Element>();

  constructor(host: AttachmentHost, errors: InputErrorList) {
    this.#host = host;
    this.#errors = errors;
    this.#t = localize(host, labels);
  }

  /** Attaches the valid `files`. Resolves to false if any was rejected or `signal` was aborted. */
  async addFiles(files: File[], signal: AbortSignal): Promise<boolean> {
    const { readAttachment } = await import('./read-attachment.js');
    if (signal.aborted) return false;
    this.clearStatus();
    for (const file of files) {
      if (!this.#checkCapacity()) break;
      try {
        const attachment = await readAttachment(file);
        if (signal.aborted) return false;
        this.#appendAttachment(attachment);
      } catch (error) {
        if (signal.aborted) return false;
        const { labelKey, values } =
          error instanceof InputError ? error : new InputError('attachUnreadable');
        this.#errors.add(labelKey, { name: file.name, ...values });
      }
    }
    return this.#errors.isEmpty;
  }

  /** Attaches an image of the map. Resolves to false if that failed or `signal` was aborted. */
  async addMapScreenshot(mapReference: unknown, signal: AbortSignal): Promise<boolean> {
    this.clearStatus();
    if (!this.#checkCapacity()) return false;
    try {
      const { captureMapScreenshot } = await import('./map-screenshot.js');
      const dataUrl = await captureMapScreenshot(mapReference);
      if (signal.aborted) return false;
      this.#appendAttachment({ type: 'image', name: this.#t('attachMapView'), dataUrl });
    } catch (error) {
      this.#errors.add('attachMapFailed', { reason: getErrorMessage(error) });
    }
    return this.#errors.isEmpty;
  }

  /** Clears `statusText` and the errors. */
  clearStatus(): void {
    this.statusText = '';
    this.#errors.clear();
  }

  render() {
    const { attachments } = this.#host;
    if (!attachments.length) return nothing;
    const items = repeat(
      attachments,
      (attachment) => attachment,
      (attachment) => this.#renderAttachment(attachment),
    );
    return html`<ul class="attachments" aria-label=${this.#t('attachList')}>
      ${items}
    </ul>`;
  }

  /** Returns false, and adds an error, if the list is full. */
  #checkCapacity() {
    if (this.#host.attachments.length < maxAttachments) return true;
    this.#errors.add('attachTooMany', { limit: maxAttachments });
    return false;
  }

  #appendAttachment(attachment: Attachment) {
    const attachments = [...this.#host.attachments, attachment];
    const textLength = attachments.reduce((sum, item) => sum + getTextLength(item), 0);
    if (textLength > limits.messageChars)
      throw new InputError('attachTooLong', { limit: limits.messageChars.toLocaleString() });
    this.#host.attachments = attachments;
    this.statusText = this.#t('attachAdded', { name: attachment.name });
  }

  #renderAttachment(attachment: Attachment) {
    const host = this.#host;
    const { name } = attachment;
    const removeAttachment = () => {
      host.attachments = host.attachments.filter((other) => other !== attachment);
    };
    return html`<li part="entry-attachment">
      ${attachment.type === 'image' ? this.#renderThumbnail(attachment.dataUrl) : renderIcon(icons[attachment.type])}
      <span class="name" dir="auto" title=${name}>${name}</span>
      ${renderRemoveButton(this.#t('attachRemove', { name }), removeAttachment, host)}
    </li>`;
  }

  #renderThumbnail(dataUrl: string) {
    const drawOnce = (canvas?: Element) => {
      if (!canvas || this.#drawnCanvases.has(canvas)) return;
      this.#drawnCanvases.add(canvas);
      // An image that the app attached may fail to decode. Its name is still rendered.
      drawThumbnail(canvas as HTMLCanvasElement, dataUrl).catch(() => {});
    };
    return html`<canvas
      width=${thumbnailSize}
      height=${thumbnailSize}
      aria-hidden="true"
      ${ref(drawOnce)}
    ></canvas>`;
  }
}
