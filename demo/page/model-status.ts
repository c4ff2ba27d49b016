import { html, LitElement, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { ModelStatus as Status } from '../model-server/status.js';

const unreachableStatus: Status = {
  state: 'failed',
  message: 'The model server does not answer. Start the demo with npm start.',
};

const formatBytes = (bytes: number) =>
  bytes < 1e9 ? `${Math.round(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;

/** Shows the model's name, loading progress or error, and sets the assistant's `smallModel`. */
@customElement('demo-model-status')
export class ModelStatus extends LitElement {
  /** The URL of the server's status events. */
  @property() src = '';
  @state() private status: Status = { state: 'starting', message: 'Looking for a model…' };
  #events?: EventSource;

  protected override createRenderRoot() {
    return this;
  }

  override connectedCallback() {
    super.connectedCallback();
    this.#events = new EventSource(this.src);
    this.#events.onmessage = ({ data }) => {
      this.status = JSON.parse(data);
      const assistant = this.closest('arcgis-assistant');
      if (assistant && this.status.state === 'ready')
        assistant.smallModel = Boolean(this.status.caution);
    };
    this.#events.onerror = () => (this.status = unreachableStatus);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.#events?.close();
  }

  #renderProgress() {
    const { loadedBytes = 0, totalBytes } = this.status;
    const bar = totalBytes
      ? html`<progress aria-label="Model" max=${totalBytes} value=${loadedBytes}></progress>
          <span>${formatBytes(loadedBytes)} of ${formatBytes(totalBytes)}</span>`
      : html`<progress aria-label="Model"></progress>`;
    return html`<p class="row">${bar}</p>
      <p>You can ask now: your question will wait for the model.</p>`;
  }

  override render() {
    const { state, message, model, caution } = this.status;
    const isLoading = state !== 'ready' && state !== 'failed';
    return html`
      <p role="status" class="state ${state}">${(state === 'ready' && model) || message}</p>
      ${isLoading ? this.#renderProgress() : nothing}
      ${state === 'ready' && caution ? html`<p>${caution}</p>` : nothing}
      ${state === 'failed' ? html`<p>The map still works.</p>` : nothing}
    `;
  }
}
