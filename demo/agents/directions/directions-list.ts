import { highlightOnMap } from 'assistant-shell';
import { css, html, LitElement, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { formatMeters } from '../../city/measure.js';
import type { Directions } from './agent.js';
import type { Step, Turn } from './steps.js';

const arrows: Record<Turn, string> = {
  start: 'M10 12V3M6 7l4-4 4 4M10 16.5v.01',
  straight: 'M10 17V3M6 7l4-4 4 4',
  left: 'M14 17v-6a3 3 0 0 0-3-3H4M8 4 4 8l4 4',
  right: 'M6 17v-6a3 3 0 0 1 3-3h7M12 4l4 4-4 4',
  back: 'M15 17V8a4 4 0 0 0-8 0v7M3 11l4 4 4-4',
};

/**
 * The steps of a route. Hovering over one highlights it on the map, and a click zooms to it.
 * Bind it with `assistant.blockElements = { directions: 'demo-directions-list' }`.
 */
@customElement('demo-directions-list')
export class DirectionsList extends LitElement {
  static override styles = css`
    :host {
      display: block;
      overflow: hidden;
      border: 1px solid var(--line);
      border-radius: 12px;
      font-size: 14px;
    }
    p {
      margin: 0;
      padding: 10px 12px;
      font-weight: 600;
    }
    ol {
      margin: 0;
      padding: 0;
      list-style: none;
    }
    button {
      display: flex;
      gap: 10px;
      align-items: center;
      width: 100%;
      padding: 8px 12px;
      border: 0;
      border-top: 1px solid var(--line);
      outline-offset: -2px;
      background: none;
      color: inherit;
      font: inherit;
      text-align: start;
      cursor: pointer;
    }
    button:hover,
    button[aria-pressed='true'] {
      background: var(--surface);
    }
    button[aria-pressed='true'] {
      box-shadow: inset 3px 0 #e8590c;
    }
    svg {
      flex: none;
      width: 18px;
      fill: none;
      stroke: var(--accent);
      stroke-width: 1.8;
      stroke-linecap: round;
      stroke-linejoin: round;
    }
    small {
      flex: none;
      margin-inline-start: auto;
      color: var(--muted);
      font-size: 13px;
    }
  `;

  @property({ attribute: false }) data?: Directions;
  @state() private selectedStep?: Step;
  #map?: unknown;

  #highlight(step: Step | undefined, reveal = false) {
    this.#map = this.closest('arcgis-assistant')?.referenceElement ?? this.#map;
    const line = step && ({ type: 'LineString', coordinates: step.path } as const);
    void highlightOnMap(this.#map, line, {
      reveal,
      onClear: () => (this.selectedStep = undefined),
    });
  }

  #toggleStep(step: Step) {
    this.selectedStep = this.selectedStep === step ? undefined : step;
    this.#highlight(this.selectedStep, true);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    if (this.selectedStep) this.#highlight(undefined);
  }

  override render() {
    if (!this.data) return nothing;
    const { from, to, steps } = this.data;
    const restore = () => this.#highlight(this.selectedStep);
    return html`
      <p id="trip">${from} → ${to}</p>
      <ol aria-labelledby="trip" @pointerleave=${restore} @focusout=${restore}>
        ${steps.map(
          (step) => html`
            <li>
              <button
                aria-pressed=${step === this.selectedStep}
                @pointerenter=${() => this.#highlight(step)}
                @focus=${() => this.#highlight(step)}
                @click=${() => this.#toggleStep(step)}
              >
                <svg viewBox="0 0 20 20" aria-hidden="true"><path d=${arrows[step.turn]} /></svg>
                ${step.text} <small>${formatMeters(step.meters)}</small>
              </button>
            </li>
          `,
        )}
      </ol>
    `;
  }
}
