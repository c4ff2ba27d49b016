import { ContextConsumer } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import { highlightOnMap } from '../../src/maps/index.js';
import type { MapFeature } from '../../src/maps/types.js';
import { assistantContext } from './context.js';

export const pinIcon =
  'M12 21s7-6.2 7-11a7 7 0 0 0-14 0c0 4.8 7 11 7 11ZM14.5 10a2.5 2.5 0 1 1-5 0 2.5 2.5 0 0 1 5 0Z';

export interface MapRowOptions<Row> {
  /** Returns the id of the agent whose map contains the rows' features. */
  getAgentId(): string | undefined;
  toFeature(row: Row): MapFeature;
}

interface RowSelection {
  controller: object;
  host: ReactiveElement;
  row: unknown;
  feature: MapFeature;
}

/**
 * Links the rows of a list or table to the map's highlight. A map has one highlight, so at most
 * one row per map is selected, across all elements.
 */
export class MapRowController<Row> implements ReactiveController {
  /** The selection of each map, by `referenceElement`. A host removes its entry when it disconnects. */
  static readonly #selections = new Map<unknown, RowSelection>();

  readonly #assistant;
  #isPreviewing = false;

  constructor(
    private readonly host: ReactiveElement,
    private readonly options: MapRowOptions<Row>,
  ) {
    this.#assistant = new ContextConsumer(host, { context: assistantContext, subscribe: true });
    host.addController(this);
  }

  get hasMap(): boolean {
    return Boolean(this.#map);
  }

  get selectedRow(): Row | undefined {
    const selection = MapRowController.#selections.get(this.#map);
    return selection?.controller === this ? (selection.row as Row) : undefined;
  }

  hostDisconnected(): void {
    if (this.#isPreviewing) this.previewRow(undefined);
    // The agent's map can have changed since the row was selected.
    for (const [map, { controller }] of MapRowController.#selections) {
      if (controller === this) this.#setSelection(map, undefined);
    }
  }

  /** Selects `row` and moves the map to it, or clears the selection if `row` is already selected. */
  toggleRow(row: Row): void {
    if (row === this.selectedRow) return this.#setSelection(this.#map, undefined);
    const feature = this.options.toFeature(row);
    this.#setSelection(this.#map, { controller: this, host: this.host, row, feature });
  }

  /** Highlights a hovered or focused `row`. `undefined` restores the highlight of the selected row. */
  previewRow(row: Row | undefined): void {
    const map = this.#map;
    this.#isPreviewing = row !== undefined;
    if (row === undefined || row === this.selectedRow) {
      const feature = MapRowController.#selections.get(map)?.feature;
      this.#setHighlight(map, feature, { selected: true });
    } else {
      this.#setHighlight(map, this.options.toFeature(row), { selected: false });
    }
  }

  get #map(): unknown {
    return this.#assistant.value?.referenceElementOf(this.options.getAgentId());
  }

  #setSelection(map: unknown, selection: RowSelection | undefined) {
    this.#clearSelection(map);
    if (selection) MapRowController.#selections.set(map, selection);
    this.host.requestUpdate();
    this.#setHighlight(map, selection?.feature, { selected: true, reveal: true });
  }

  #clearSelection(map: unknown) {
    MapRowController.#selections.get(map)?.host.requestUpdate();
    MapRowController.#selections.delete(map);
  }

  #setHighlight(
    map: unknown,
    feature: MapFeature | undefined,
    options: { selected: boolean; reveal?: boolean },
  ) {
    const onClear = () => this.#clearSelection(map);
    highlightOnMap(map, feature, { ...options, onClear }).catch(console.warn);
  }
}
