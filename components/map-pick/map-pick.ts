import { ContextConsumer } from '@lit/context';
import { html, LitElement, nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { toError } from '../../src/utils/errors.js';
import type { Interrupt } from '../../src/conversation/types.js';
import { isRecord } from '../../src/utils/json.js';
import { configureMap } from '../../src/maps/catalog/configure-map.js';
import { frameBounds, highlightStyle } from '../../src/maps/state/operations.js';
import { getFeatureBounds, wrapPosition } from '../../src/maps/geometry/shapes.js';
import { mapOf } from '../../src/maps/state/resolve-map.js';
import {
  findFeaturesAtPoint,
  findFeaturesByName,
  type PickCandidate,
} from '../../src/maps/places/pick.js';
import { geocodeText } from '../../src/maps/places/locate.js';
import type { Geocode, LonLat, MapAdapter } from '../../src/maps/types.js';
import { assistantContext } from '../internal/context.js';
import { defineElement } from '../internal/define-element.js';
import { errorLabels, renderError } from '../errors/render-error.js';
import { emitEvent } from '../internal/emit-event.js';
import { isComposing } from '../internal/keyboard.js';
import { localize } from '../internal/localize.js';
import { controlStyles } from '../styles/controls.js';
import labels from './map-pick.labels.js';
import { styles } from './map-pick.styles.js';

function parseCoordinates(text: string): LonLat | undefined {
  const [longitude = NaN, latitude = NaN, ...rest] = text
    .trim()
    .split(/[\s,;]+/)
    .map(Number);
  return !rest.length && Math.abs(longitude) <= 180 && Math.abs(latitude) <= 90
    ? [longitude, latitude]
    : undefined;
}

/**
 * Lets the user pick a point or a feature: by clicking the map, or by keyboard with a name,
 * coordinates or the map's center.
 *
 * @tag arcgis-assistant-map-pick
 * @fires {CustomEvent<MapPick | false>} arcgisSubmit - The pick, or `false` if the user declines.
 */
export class ArcgisAssistantMapPick extends LitElement {
  static override styles = [controlStyles, styles];
  static override shadowRootOptions = { ...LitElement.shadowRootOptions, delegatesFocus: true };

  /** The pending interrupt. Its `metadata` is `{ pick: 'point' | 'feature', layerId? }`. */
  @property({ attribute: false }) interrupt?: Interrupt;

  @state() private candidates: PickCandidate[] = [];
  @state() private selected?: PickCandidate;
  @state() private searchError: string | Error = '';

  readonly #translateError = localize(this, errorLabels);
  readonly #t = localize(this, labels);
  readonly #assistant = new ContextConsumer(this, { context: assistantContext, subscribe: true });
  #map?: Promise<MapAdapter>;
  #removeClickListener?: () => void;
  #eraseHighlight?: () => void;
  #lastSearchId = 0;

  get #pickOptions() {
    const { pick, layerId } = isRecord(this.interrupt?.metadata) ? this.interrupt.metadata : {};
    return {
      isFeature: pick === 'feature',
      layerId: typeof layerId === 'string' ? layerId : undefined,
    };
  }

  override connectedCallback() {
    super.connectedCallback();
    const mapPromise = this.#loadMap();
    this.#map = mapPromise;
    mapPromise.then(
      (map) => {
        // The element was disconnected while the map loaded.
        if (this.#map !== mapPromise) return;
        this.#removeClickListener = map.onClick((point) => {
          void this.#runSearch(() => this.#findAtPoint(map, point));
        });
      },
      (error: unknown) => (this.searchError = toError(error)),
    );
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.#lastSearchId++;
    this.#removeClickListener?.();
    this.#eraseHighlight?.();
    this.#map = undefined;
    this.#removeClickListener = undefined;
    this.#eraseHighlight = undefined;
  }

  async #loadMap(): Promise<MapAdapter> {
    const assistant = this.#assistant.value;
    const map = await mapOf(assistant?.referenceElementOf(this.interrupt?.agentId));
    return configureMap(map, assistant?.settings.layers);
  }

  async #findAtPoint(map: MapAdapter, point: LonLat): Promise<PickCandidate[]> {
    const { isFeature, layerId } = this.#pickOptions;
    if (isFeature) return findFeaturesAtPoint(map, point, layerId);
    const [longitude, latitude] = point;
    const label = this.#t('mapPickCoordinates', {
      longitude: longitude.toFixed(5),
      latitude: latitude.toFixed(5),
    });
    return [{ label, answer: { longitude, latitude } }];
  }

  async #findByText(map: MapAdapter, text: string): Promise<PickCandidate[]> {
    const point = parseCoordinates(text);
    if (point) return this.#findAtPoint(map, point);
    const { isFeature, layerId } = this.#pickOptions;
    if (isFeature) return findFeaturesByName(map, text, layerId);
    const [place] = await geocodeText(
      this.#assistant.value?.settings.geocode as Geocode | undefined,
      map,
      text,
    );
    const candidates = place
      ? [{ label: place.name, answer: place }]
      : await findFeaturesByName(map, text);
    return candidates.map(({ label, answer: { longitude, latitude } }) => ({
      label,
      answer: { longitude, latitude },
    }));
  }

  /** Selects the first result of `findCandidates`. `reveal` also moves the map to it. */
  async #runSearch(findCandidates: (map: MapAdapter) => Promise<PickCandidate[]>, reveal = false) {
    const searchId = ++this.#lastSearchId;
    let candidates: PickCandidate[] = [];
    let searchError: string | Error = this.#t('mapPickNothing');
    try {
      candidates = await findCandidates(await this.#map!);
    } catch (error) {
      searchError = toError(error);
    }
    if (searchId !== this.#lastSearchId) return;
    this.candidates = candidates;
    this.searchError = candidates.length ? '' : searchError;
    await this.#selectCandidate(candidates[0], reveal);
  }

  async #selectCandidate(candidate: PickCandidate | undefined, reveal: boolean) {
    this.selected = candidate;
    const map = await this.#map?.catch(() => undefined);
    this.#eraseHighlight?.();
    if (!map || !candidate || !this.isConnected) return;
    const { feature, longitude, latitude } = candidate.answer;
    const geometry = feature?.geometry ?? { type: 'Point', coordinates: [longitude, latitude] };
    this.#eraseHighlight = map.draw(geometry, highlightStyle);
    const bounds = reveal && getFeatureBounds([{ geometry }]);
    if (bounds) await map.goTo(frameBounds(bounds));
  }

  #submitSearch() {
    const text = this.renderRoot.querySelector('input')?.value.trim();
    if (text) void this.#runSearch((map) => this.#findByText(map, text), true);
  }

  #handleKeyDown(event: KeyboardEvent) {
    if (event.key === 'Enter' && !isComposing(event)) this.#submitSearch();
  }

  #renderSearchError() {
    const { searchError } = this;
    return typeof searchError === 'string'
      ? html`<p>${searchError}</p>`
      : renderError(searchError, this.#translateError);
  }

  #renderCandidates() {
    if (this.candidates.length < 2) return nothing;
    return html`<div role="radiogroup" aria-label=${this.#t('mapPickMatches')}>
      ${this.candidates.map(
        (candidate) =>
          html`<label>
            <input
              type="radio"
              name="match"
              .checked=${live(candidate === this.selected)}
              @change=${() => this.#selectCandidate(candidate, true)}
            />
            <bdi>${candidate.label}</bdi>
          </label>`,
      )}
    </div>`;
  }

  override render() {
    const { selected } = this;
    const t = this.#t;
    return html`
      <label for="search"
        >${t(this.#pickOptions.isFeature ? 'mapPickFeature' : 'mapPickPoint')}</label
      >
      <div class="line">
        <input id="search" type="search" autocomplete="off" @keydown=${this.#handleKeyDown} />
        <button @click=${this.#submitSearch}>${t('mapPickFind')}</button>
      </div>
      ${this.#renderCandidates()}
      <div role="status" class=${selected ? 'selected' : this.searchError ? '' : 'visually-hidden'}>
        ${selected ? html`<p>${t('mapPickChosen', { place: selected.label })}</p>` : this.#renderSearchError()}
      </div>
      <div class="line">
        <button
          class="primary"
          ?disabled=${!selected}
          @click=${() => emitEvent(this, 'arcgisSubmit', selected?.answer)}
        >
          ${t('mapPickConfirm')}
        </button>
        <button
          @click=${() => this.#runSearch((map) => this.#findAtPoint(map, wrapPosition(map.view().center)))}
        >
          ${t('mapPickCenter')}
        </button>
        <button @click=${() => emitEvent(this, 'arcgisSubmit', false)}>
          ${t('promptDecline')}
        </button>
      </div>
    `;
  }
}

defineElement('arcgis-assistant-map-pick', ArcgisAssistantMapPick);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-map-pick': ArcgisAssistantMapPick;
  }
}
