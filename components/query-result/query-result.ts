import { html, LitElement, nothing, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { AssistantMessage, Block } from '../../src/conversation/types.js';
import { findGeometryIndex, rowToFeature } from '../../src/maps/results/result-features.js';
import type { QueryResultData, ResultColumn, StoredResult } from '../../src/maps/results/types.js';
import '../chart/chart.js';
import { defineElement } from '../internal/define-element.js';
import { getElementLocale } from '../internal/element-locale.js';
import { renderIconButton } from '../internal/icon-button.js';
import { localize } from '../internal/localize.js';
import { MapRowController, pinIcon } from '../internal/map-row-controller.js';
import { controlStyles } from '../styles/controls.js';
import { dataBlockStyles } from '../styles/data-block.js';
import labels from './query-result.labels.js';
import { styles } from './query-result.styles.js';
import { ResultFormatter } from './result-format.js';

type Row = StoredResult['rows'][number];
type IndexedColumn = ResultColumn & { index: number };

interface SortOrder {
  columnIndex: number;
  direction: 'ascending' | 'descending';
}

const pageSize = 10;
const previousIcon = 'm14 7-5 5 5 5';
const nextIcon = 'm10 7 5 5-5 5';

function isStoredResult(payload: unknown): payload is StoredResult {
  const { columns, rows } = (payload ?? {}) as Partial<StoredResult>;
  return Array.isArray(columns) && Array.isArray(rows);
}

/**
 * Renders a `query-result` block from the rows of its shared resource: the values of a single row,
 * a chart, or a sortable, paged table whose rows are linked to the map.
 *
 * @csspart query-result - The frame around the result.
 */
export class ArcgisAssistantQueryResult extends LitElement {
  static override styles = [controlStyles, dataBlockStyles, styles];

  /** The block to render. Its `data` is a `QueryResultData`. */
  @property({ attribute: false }) block?: Block;

  /** The reply that contains the block and its resource. Not reactive: it changes with each delta. */
  message?: AssistantMessage;

  @state() private sortOrder?: SortOrder;
  @state() private pageIndex = 0;
  @state() private isSqlVisible = false;

  readonly #t = localize(this, labels);
  readonly #mapRows = new MapRowController<Row>(this, {
    getAgentId: () => this.#data.agentId,
    toFeature: (row) => rowToFeature(this.#result!, row),
  });
  #formatter!: ResultFormatter;
  #result?: StoredResult;
  #sortedRows: Row[] = [];

  get #data(): Partial<QueryResultData> {
    return this.block?.data ?? {};
  }

  protected override willUpdate(changed: PropertyValues) {
    this.#formatter = new ResultFormatter(getElementLocale(this), this.#t);
    if (changed.has('block')) {
      const resource = this.message?.shared?.resources?.find(
        ({ id }) => id === this.#data.resultId,
      );
      this.#result = isStoredResult(resource?.payload) ? resource.payload : undefined;
    }
    if (changed.has('block') || changed.has('sortOrder')) this.#sortedRows = this.#sortRows();
  }

  /** Missing values come last in both directions. */
  #sortRows(): Row[] {
    const rows = this.#result?.rows ?? [];
    if (!this.sortOrder) return rows;
    const { columnIndex, direction } = this.sortOrder;
    const sign = direction === 'ascending' ? 1 : -1;
    return rows.toSorted(({ [columnIndex]: a }, { [columnIndex]: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return sign * this.#formatter.compareValues(a, b);
    });
  }

  #handleSort(columnIndex: number) {
    const isAscending =
      this.sortOrder?.columnIndex === columnIndex && this.sortOrder.direction === 'ascending';
    this.sortOrder = { columnIndex, direction: isAscending ? 'descending' : 'ascending' };
    this.pageIndex = 0;
  }

  protected override render() {
    if (!this.block) return nothing;
    const result = this.#result;
    const count = result?.rowCount ?? 0;
    return html`<div class="frame" part="query-result" role="group" aria-labelledby="title">
      <div class="head">
        <bdi id="title">${this.#data.title || this.#t('resultUntitled')}</bdi>
        ${count > 1 ? html`<span class="count">${this.#t('resultRowCount', { count })}</span>` : nothing}
      </div>
      ${result ? this.#renderResult(result) : html`<p class="notice">${this.#t('resultUnavailable')}</p>`}
    </div>`;
  }

  #renderResult(result: StoredResult) {
    const { rows, sql } = result;
    const columns = result.columns
      .map((column, index) => ({ ...column, index }))
      .filter(({ type }) => type !== 'geometry');
    const hasGeometry = findGeometryIndex(result) >= 0;
    let body;
    let pager;
    if (!rows.length) {
      body = html`<p class="notice">${this.#t('resultEmpty')}</p>`;
    } else if (this.#data.chart && columns.length === 2) {
      body = this.#renderChart(rows, columns[0]!, columns[1]!);
    } else if (rows.length === 1 && !hasGeometry) {
      body = this.#renderValues(rows[0]!, columns);
    } else {
      body = this.#renderTable(result, columns, hasGeometry && this.#mapRows.hasMap);
      pager = this.#renderPager(rows.length);
    }
    return html`${body}
      <div class="footer">
        <button
          aria-expanded=${this.isSqlVisible}
          @click=${() => (this.isSqlVisible = !this.isSqlVisible)}
        >
          ${this.#t('resultShowSql')}
        </button>
        ${pager}
      </div>
      ${this.isSqlVisible ? html`<pre dir="ltr"><code>${sql}</code></pre>` : nothing}`;
  }

  #renderValues(row: Row, columns: IndexedColumn[]) {
    return html`<dl>
      ${columns.map((column) => {
        const value = row[column.index];
        const unit =
          column.unit && value !== null ? html` <span class="unit">${column.unit}</span>` : nothing;
        return html`<div>
          <dt><bdi>${this.#formatter.formatHeading(column)}</bdi></dt>
          <dd><bdi>${this.#formatter.formatValue(value, column)}${unit}</bdi></dd>
        </div>`;
      })}
    </dl>`;
  }

  #renderChart(rows: Row[], labelColumn: IndexedColumn, valueColumn: IndexedColumn) {
    const points = rows.map((row) => ({
      label: this.#formatter.formatValue(row[labelColumn.index], labelColumn),
      value: row[valueColumn.index],
    }));
    const block = {
      type: 'chart',
      data: { kind: this.#data.chart, unit: valueColumn.unit, points },
    };
    return html`<arcgis-assistant-chart
      exportparts="chart"
      .block=${block}
    ></arcgis-assistant-chart>`;
  }

  #renderTable(result: StoredResult, columns: IndexedColumn[], isLinked: boolean) {
    const start = this.pageIndex * pageSize;
    const geometryIndex = findGeometryIndex(result);
    return html`<div class="scroller" tabindex="0" role="group" aria-labelledby="title">
      <table>
        <thead>
          <tr>
            ${isLinked ? html`<th scope="col"><span class="visually-hidden">${this.#t('resultShowOnMap')}</span></th>` : nothing}
            ${columns.map((column) => this.#renderHeading(column))}
          </tr>
        </thead>
        <tbody>
          ${this.#sortedRows.slice(start, start + pageSize).map((row) => {
            const cells = columns.map(
              (column) =>
                html`<td class=${column.type ?? ''}>
                  <bdi>${this.#formatter.formatValue(row[column.index], column)}</bdi>
                </td>`,
            );
            if (isLinked && row[geometryIndex]) return this.#renderLinkedRow(row, cells);
            return html`<tr>
              ${isLinked ? html`<td></td>` : nothing}${cells}
            </tr>`;
          })}
        </tbody>
      </table>
    </div>`;
  }

  #renderHeading(column: IndexedColumn) {
    const { index, type, unit } = column;
    const direction = this.sortOrder?.columnIndex === index ? this.sortOrder.direction : nothing;
    return html`<th scope="col" class=${type ?? ''} aria-sort=${direction}>
      <button @click=${() => this.#handleSort(index)}>
        <bdi>${this.#formatter.formatHeading(column)}</bdi>
        ${unit ? html`<bdi class="unit">(${unit})</bdi>` : nothing}
      </button>
    </th>`;
  }

  /** The button is the keyboard target. Its click bubbles to the row, which is the pointer target. */
  #renderLinkedRow(row: Row, cells: unknown[]) {
    const isSelected = row === this.#mapRows.selectedRow;
    const handleEnter = () => this.#mapRows.previewRow(row);
    const handleLeave = () => this.#mapRows.previewRow(undefined);
    return html`<tr
      class=${isSelected ? 'selected' : ''}
      @click=${() => this.#mapRows.toggleRow(row)}
      @pointerenter=${handleEnter}
      @pointerleave=${handleLeave}
      @focusin=${handleEnter}
      @focusout=${handleLeave}
    >
      <td class="locate">
        ${renderIconButton(this.#t('resultShowOnMap'), pinIcon, () => {}, { pressed: isSelected })}
      </td>
      ${cells}
    </tr>`;
  }

  #renderPager(total: number) {
    if (total <= pageSize) return nothing;
    const first = this.pageIndex * pageSize + 1;
    const last = Math.min(first + pageSize - 1, total);
    return html`<span class="range" role="status"
        >${this.#t('resultRange', { first, last, total })}</span
      >
      ${renderIconButton(this.#t('resultPreviousPage'), previousIcon, () => this.pageIndex--, { unavailable: first === 1 })}
      ${renderIconButton(this.#t('resultNextPage'), nextIcon, () => this.pageIndex++, { unavailable: last === total })}`;
  }
}

defineElement('arcgis-assistant-query-result', ArcgisAssistantQueryResult);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-query-result': ArcgisAssistantQueryResult;
  }
}
