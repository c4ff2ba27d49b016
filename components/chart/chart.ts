import { html, LitElement, nothing, svg } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { AssistantMessage, Block } from '../../src/conversation/types.js';
import { defineElement } from '../internal/define-element.js';
import { getElementLocale } from '../internal/element-locale.js';
import { localize } from '../internal/localize.js';
import { controlStyles } from '../styles/controls.js';
import {
  maxPoints,
  parseChartData,
  computeTicks,
  type ChartData,
  type Point,
} from './chart-data.js';
import english from './chart.labels.js';
import { styles } from './chart.styles.js';

/** A line with more points than this has markers only on isolated points. */
const maxMarkers = 40;

const numberFormatOptions = {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: 'morePrecision',
} as const;

/**
 * Renders a `chart` block as a bar or line chart. The values are also available as a table.
 *
 * @csspart chart - The container of the chart.
 */
export class ArcgisAssistantChart extends LitElement {
  static override styles = [controlStyles, styles];

  /** The block to render. Its `data` is `{ title?, kind?: 'bar' | 'line', points: { label, value }[], unit? }`. */
  @property({ attribute: false }) block?: Block;

  /** The reply that contains the block. Not reactive, because it changes with each streamed delta. */
  message?: AssistantMessage;

  @state() private isTableRendered = false;

  private readonly t = localize(this, english);
  private numberFormat?: Intl.NumberFormat;

  override render() {
    if (!this.block) return nothing;
    const chart = parseChartData(this.block.data ?? {});
    this.numberFormat = new Intl.NumberFormat(getElementLocale(this), numberFormatOptions);
    return html`<figure part="chart">
      ${chart.title ? html`<figcaption dir="auto">${chart.title}</figcaption>` : nothing}
      ${this.renderBody(chart)}
    </figure>`;
  }

  private renderBody(chart: ChartData) {
    const count = chart.points.length;
    if (count > maxPoints)
      return html`<p>${this.t('chartTooLarge', { count, limit: maxPoints })}</p>`;
    const values = chart.points.flatMap(({ value }) => value ?? []);
    if (!values.length) return html`<p>${this.t('chartEmpty')}</p>`;
    const min = Math.min(...values);
    const max = Math.max(...values);
    if (chart.kind === 'line' && count > 1) return this.renderLine(chart, min, max);
    return this.renderBars(chart, Math.min(0, min), Math.max(0, max));
  }

  private formatValue(value: number | null, unit = ''): string {
    if (value === null) return '–';
    const separator = unit && unit !== '%' ? '\u00a0' : '';
    // `|| 0` normalizes -0, which would be formatted with a sign.
    return `${this.numberFormat!.format(value || 0)}${separator}${unit}`;
  }

  private renderBars(chart: ChartData, min: number, max: number) {
    const toPercent = (length: number) => `${(100 * length) / (max - min || 1)}%`;
    return this.renderTable(
      chart,
      ({ value }) =>
        html`<td class="bar" aria-hidden="true">
          <svg>
            <rect
              x=${toPercent(Math.min(0, value ?? 0) - min)}
              width=${toPercent(Math.abs(value ?? 0))}
              height="100%"
              rx="3"
            />
          </svg>
        </td>`,
    );
  }

  private renderTable({ title, points, unit }: ChartData, renderBar?: (point: Point) => unknown) {
    return html`<div
      class="rows"
      tabindex="0"
      role="group"
      aria-label=${title || this.t('chartValue')}
    >
      <table>
        <thead class="visually-hidden">
          <tr>
            <th scope="col">${this.t('chartLabel')}</th>
            ${renderBar ? html`<td aria-hidden="true"></td>` : nothing}
            <th scope="col">${this.t('chartValue')}</th>
          </tr>
        </thead>
        <tbody>
          ${points.map(
            (point) =>
              html`<tr>
                <th scope="row">${point.label || '–'}</th>
                ${renderBar?.(point)}
                <td class="value"><bdi>${this.formatValue(point.value, unit)}</bdi></td>
              </tr>`,
          )}
        </tbody>
      </table>
    </div>`;
  }

  private renderLine(chart: ChartData, min: number, max: number) {
    const { points, unit } = chart;
    const ticks = computeTicks(min, max);
    const [bottom, top] = [ticks[0]!, ticks.at(-1)!];
    const getX = (index: number) => (100 * index) / (points.length - 1);
    const getY = (value: number) => (100 * (top - value)) / (top - bottom || 1);
    const hasValue = (index: number) => typeof points[index]?.value === 'number';
    const path = points.map(({ value }, index) =>
      value === null ? '' : `${hasValue(index - 1) ? 'L' : 'M'}${getX(index)} ${getY(value)}`,
    );
    const markers = points.map(({ label, value }, index) =>
      value === null || (points.length > maxMarkers && (hasValue(index - 1) || hasValue(index + 1)))
        ? nothing
        : svg`<circle cx="${getX(index)}%" cy="${getY(value)}%" r="3.5">
            <title>${label}: ${this.formatValue(value, unit)}</title>
          </circle>`,
    );
    const [first, last] = [points[0]!.label, points.at(-1)!.label];
    const middle = points.length % 2 ? points[Math.floor(points.length / 2)]!.label : '';
    const range = { low: this.formatValue(min, unit), high: this.formatValue(max, unit) };
    const summary = this.t('chartSummary', { first, last, ...range });
    return html`<div class="line" dir="ltr" role="img" aria-label=${summary}>
        <div class="ticks">
          ${ticks.toReversed().map((tick) => html`<span>${this.formatValue(tick, unit)}</span>`)}
        </div>
        <svg>
          ${ticks.map((tick) => svg`<line x2="100%" y1="${getY(tick)}%" y2="${getY(tick)}%" />`)}
          <svg viewBox="0 0 100 100" preserveAspectRatio="none"><path d=${path.join('')} /></svg>
          ${markers}
        </svg>
        <div class="labels"><span>${first}</span><span>${middle}</span><span>${last}</span></div>
      </div>
      <details @toggle=${() => (this.isTableRendered = true)}>
        <summary>${this.t('chartShowData')}</summary>
        ${this.isTableRendered ? this.renderTable(chart) : nothing}
      </details>`;
  }
}

defineElement('arcgis-assistant-chart', ArcgisAssistantChart);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-chart': ArcgisAssistantChart;
  }
}
