import { html } from 'lit';
import { property } from 'lit/decorators.js';
import type { Assistant } from '../../src/composition/assistant.js';
import { toJson } from '../../src/utils/json.js';
import { resolveReference } from '../internal/attributes.js';
import { renderIconButton } from '../internal/icon-button.js';
import { PageSettingsController } from '../assistant/page-settings.js';
import { defineElement } from '../internal/define-element.js';
import { downloadText } from '../internal/download.js';
import { getElementLocale } from '../internal/element-locale.js';
import { ReadyElement } from '../internal/ready-element.js';
import { controlStyles } from '../styles/controls.js';
import { themeStyles } from '../styles/theme.js';
import englishLabels from './observation-panel.labels.js';
import { styles } from './observation-panel.styles.js';
import { Timeline } from './timeline.js';
import { getTrace, type Trace } from './trace.js';

/**
 * A developer tool that renders a timeline of each turn: routing, skill selection, model requests,
 * tool calls, token usage and durations.
 *
 * @csspart panel - The outer container.
 * @csspart header - The row with the heading.
 * @csspart timeline - The scroll container.
 */
export class ArcgisAssistantObservationPanel extends ReadyElement {
  static override styles = [themeStyles, controlStyles, styles];

  /** The `<arcgis-assistant>`, its id, or a headless `Assistant`. Defaults to the enclosing or first assistant element. */
  @property({ attribute: 'reference-element' }) referenceElement?: string | object | null;
  /** Overrides of the built-in labels, by key. */
  @property({ attribute: false }) labels?: Record<string, string>;

  readonly #page = new PageSettingsController(this, console.error);
  readonly #t = this.#page.translator(englishLabels);
  readonly #handleChange = () => this.requestUpdate();
  readonly #timeline = new Timeline(this.#t, this.#handleChange);
  #trace?: Trace;
  #domObserver?: MutationObserver;

  override connectedCallback(): void {
    super.connectedCallback();
    // The assistant can be connected after the panel, or be replaced.
    const updateIfTraceChanged = () => {
      if (this.#findTrace() !== this.#trace) this.requestUpdate();
    };
    this.#domObserver = new MutationObserver(updateIfTraceChanged);
    this.#domObserver.observe(this.getRootNode(), { childList: true, subtree: true });
    void customElements.whenDefined('arcgis-assistant').then(updateIfTraceChanged);
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#domObserver?.disconnect();
    this.#setTrace(undefined);
  }

  #findTrace(): Trace | undefined {
    const root = this.getRootNode() as ParentNode;
    const reference = this.referenceElement
      ? resolveReference(this, this.referenceElement)
      : (this.closest('arcgis-assistant') ?? root.querySelector('arcgis-assistant'));
    const target = reference as { assistant?: Assistant } | Assistant | string | null;
    if (!target || typeof target === 'string') return undefined;
    const assistant = 'subscribe' in target ? target : target.assistant;
    return assistant ? getTrace(assistant) : undefined;
  }

  #setTrace(trace?: Trace) {
    this.#trace?.removeEventListener('change', this.#handleChange);
    this.#trace = trace;
    trace?.addEventListener('change', this.#handleChange);
  }

  protected override willUpdate() {
    if (this.isConnected) this.#setTrace(this.#findTrace());
  }

  protected override render() {
    const turns = this.#trace?.turns ?? [];
    const downloadTrace = () =>
      downloadText('trace.json', toJson({ turns }, null, 2), 'application/json');
    const clearTrace = () => this.#trace?.clear();
    return html`<section part="panel" class=${this.#page.mode ?? ''} aria-labelledby="heading">
      <div class="bar" part="header">
        <h2 id="heading">${this.#t('traceHeading')}</h2>
        ${renderIconButton(this.#t('traceExport'), 'M12 4v11m-4-4 4 4 4-4M5 20h14', downloadTrace)}
        ${renderIconButton(this.#t('traceClear'), 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13', clearTrace)}
      </div>
      <div class="turns" part="timeline">
        ${
          turns.length
            ? this.#timeline.render(turns, getElementLocale(this))
            : html`<p class="none">${this.#t(this.#trace ? 'traceEmpty' : 'traceNoAssistant')}</p>`
        }
      </div>
    </section>`;
  }
}

defineElement('arcgis-assistant-observation-panel', ArcgisAssistantObservationPanel);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-observation-panel': ArcgisAssistantObservationPanel;
  }
}
