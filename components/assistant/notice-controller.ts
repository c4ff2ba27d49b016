import { html, nothing, type LitElement } from 'lit';
import type { AssistantEvent } from '../../src/conversation/events.js';
import { hasCode, toError } from '../../src/utils/errors.js';
import { renderError } from '../errors/render-error.js';
import { emitEvent } from '../internal/emit-event.js';
import { restoreFocus } from '../internal/focus.js';
import { renderIconButton } from '../internal/icon-button.js';
import { closeIcon } from '../internal/icons.js';
import type { Translate } from '../internal/translations.js';

/** Reports errors to the app, and renders a dismissible notice for those that concern the user. */
export class NoticeController {
  readonly #host;
  readonly #t;
  #error?: Error;

  constructor(host: LitElement, t: Translate<string>) {
    this.#host = host;
    this.#t = t;
  }

  /** Logs `cause` and emits it as `arcgisError`. */
  readonly reportError = (cause: unknown): void => {
    const error = toError(cause);
    console.error(error);
    this.#host.requestUpdate();
    emitEvent(this.#host, 'arcgisError', error);
  };

  /** Reports `cause` and shows it to the user. */
  readonly showError = (cause: unknown): void => {
    this.#error = toError(cause);
    this.reportError(this.#error);
  };

  clearLoadError(): void {
    if (hasCode(this.#error, 'load-failed')) this.#error = undefined;
  }

  handleEvent(event: AssistantEvent, isBusy: boolean): void {
    switch (event.type) {
      case 'problem': {
        const { error } = event;
        // Outside a turn, a problem with a `replyId` is a failed undo.
        const isUndoError = event.replyId && !isBusy;
        const isStorageError =
          hasCode(error, 'storage-failed') || hasCode(error, 'storage-conflict');
        if (isUndoError || isStorageError) this.showError(error);
        else this.reportError(error);
        break;
      }
      case 'turn-end':
        if (event.error) console.error(event.error);
        break;
      case 'turn-start':
      case 'turn-resume':
      case 'session-ended':
        this.#error = undefined;
    }
  }

  render() {
    if (!this.#error) return nothing;
    const dismissNotice = () => {
      this.#error = undefined;
      this.#host.requestUpdate();
      restoreFocus(this.#host);
    };
    return html`<div class="notice" part="notice">
      <div>${renderError(this.#error, this.#t)}</div>
      ${renderIconButton(this.#t('assistantDismiss'), closeIcon, dismissNotice)}
    </div>`;
  }
}
