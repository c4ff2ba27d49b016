import { html, LitElement, nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { AssistantMessage, Block } from '../../src/conversation/types.js';
import type { FeatureListData } from '../../src/maps/index.js';

import { defineElement } from '../internal/define-element.js';
import { renderIcon } from '../internal/icon.js';
import { localize } from '../internal/localize.js';
import { MapRowController, pinIcon } from '../internal/map-row-controller.js';
import { controlStyles } from '../styles/controls.js';
import { dataBlockStyles } from '../styles/data-block.js';
import labels from './feature-list.labels.js';
import { styles } from './feature-list.styles.js';

type Row = FeatureListData['features'][number];

const collapsedRowCount = 5;

/**
 * Renders a `feature-list` block. Hovering over a row highlights its feature, and selecting it moves the map.
 *
 * @tag arcgis-assistant-feature-list
 * @csspart feature-list - The container of the title and the rows.
 */
export class ArcgisAssistantFeatureList extends LitElement {
  static override styles = [controlStyles, dataBlockStyles, styles];

  /** The block to render. */
  @property({ attribute: false }) block?: Block;
  /** The reply that contains the block. Its last agent determines the map if the block names none. */
  @property({ attribute: false }) message?: AssistantMessage;

  @state() private isExpanded = false;

  readonly #t = localize(this, labels);
  readonly #mapRows = new MapRowController<Row>(this, {
    getAgentId: () => this.#data.agentId ?? this.message?.runs?.at(-1)?.agentId,
    toFeature: ({ label, detail, geometry }) => ({
      type: 'Feature',
      geometry,
      properties: { name: label, detail },
    }),
  });

  get #data(): Partial<FeatureListData> {
    return this.block?.data ?? {};
  }

  async #expandRows() {
    this.isExpanded = true;
    await this.updateComplete;
    this.renderRoot.querySelectorAll<HTMLElement>('.row')[collapsedRowCount]?.focus();
  }

  #renderRow(row: Row) {
    const { label, detail, geometry } = row;
    const text = html`<span
      ><bdi>${label || this.#t('featureListUnnamed')}</bdi
      >${detail ? html`<small><bdi>${detail}</bdi></small>` : nothing}</span
    >`;
    if (!geometry || !this.#mapRows.hasMap) return html`<li class="row" tabindex="-1">${text}</li>`;
    const startPreview = () => this.#mapRows.previewRow(row);
    const endPreview = () => this.#mapRows.previewRow(undefined);
    return html`<li>
      <button
        class="row"
        aria-pressed=${row === this.#mapRows.selectedRow}
        @click=${() => this.#mapRows.toggleRow(row)}
        @pointerenter=${startPreview}
        @focus=${startPreview}
        @pointerleave=${endPreview}
        @blur=${endPreview}
      >
        ${renderIcon(pinIcon)}${text}
      </button>
    </li>`;
  }

  override render() {
    const { title, features, total } = this.#data;
    if (!Array.isArray(features) || !features.length) return nothing;
    // A single hidden row would take no more space than its "Show more" button.
    const rows =
      this.isExpanded || features.length <= collapsedRowCount + 1
        ? features
        : features.slice(0, collapsedRowCount);
    const totalCount = total ?? features.length;
    const hiddenCount = features.length - rows.length;
    return html`<div class="frame" part="feature-list">
      <div class="head">
        <bdi id="title">${title}</bdi>
        <span class="count"
          >${rows.length < totalCount ? this.#t('featureListPart', { shown: rows.length, total: totalCount }) : totalCount}</span
        >
      </div>
      <ul aria-labelledby="title">
        ${rows.map((row) => this.#renderRow(row))}
      </ul>
      ${hiddenCount ? html`<button class="more" @click=${this.#expandRows}>${this.#t('featureListMore', { count: hiddenCount })}</button>` : nothing}
    </div>`;
  }
}

defineElement('arcgis-assistant-feature-list', ArcgisAssistantFeatureList);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-feature-list': ArcgisAssistantFeatureList;
  }
}
