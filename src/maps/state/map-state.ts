import type { LayerFilter, MapAdapter, MapViewpoint } from '../types.js';
import { MapChanges } from './map-changes.js';

/** What the catalog keeps of one layer between tool calls. */
export interface LayerState {
  schemaCache?: unknown;
  /** The assistant's active filter. */
  filter?: LayerFilter;
}

/** Everything that the package keeps about one map. */
export class MapState {
  readonly changes = new MapChanges();
  /** By layer id. */
  readonly layers = new Map<string, LayerState>();
  /** The mistakes in the `layers` setting that were logged, so that each is logged once. */
  readonly reportedSettings = new Set<string>();
  /** The user's answers about ambiguous place names, by the run's signal, so that a run asks once. */
  readonly placeChoices = new WeakMap<AbortSignal, Map<string, Promise<string>>>();
  /** Pending while the map loads, and unset again if loading fails. */
  adapterPromise?: Promise<MapAdapter>;
  /** The viewpoint at the time that the adapter was created. */
  home?: MapViewpoint;
  #adapter?: MapAdapter;

  /** Records the loaded adapter, and makes `getMapState(adapter)` return this state. */
  attachAdapter(adapter: MapAdapter): void {
    const { center, zoom } = adapter.view();
    this.home = { center, zoom };
    this.#adapter = adapter;
    states.set(adapter, this);
  }

  /** An arrow function, because `onSessionEnd` deduplicates cleanups by identity. */
  readonly clearSelection = (): void => {
    this.changes.clearHighlight();
    this.#adapter?.clearSelection?.();
  };
}

// The app's map object is the only possible owner of this state. Several assistants may share one
// map, and `mapOf` and `highlightOnMap` receive no assistant. A WeakMap ties the state to the map's
// lifetime without adding properties to the app's object.
const states = new WeakMap<object, MapState>();

/** The state of `map`, which is an app's map object, its adapter, or a configured view of the adapter. */
export function getMapState(map: object): MapState {
  const key = (map as Partial<MapAdapter>).baseMap ?? map;
  const state = states.get(key) ?? new MapState();
  states.set(key, state);
  return state;
}

export const getHomeViewpoint = (map: MapAdapter): MapViewpoint =>
  getMapState(map).home ?? map.view();
