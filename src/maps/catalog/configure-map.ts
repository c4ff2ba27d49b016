import type { ToolWarning } from '../../conversation/types.js';
import { getRunLink, type RunConfig } from '../../tools/run-config.js';
import { getMapState, type LayerState } from '../state/map-state.js';
import { mapOfRun } from '../state/resolve-map.js';
import type { LayerSettings, MapAdapter, MapFeature, MapLayer } from '../types.js';
import { addWarning } from '../warnings.js';
import { formatList } from './names.js';
import {
  getFieldSettings,
  getLayerSettings,
  matchesLayer,
  mergeLayerSettings,
  validateLayersSetting,
} from './settings.js';

/** A layer of a map that `configureMap` returned. */
export interface ConfiguredLayer extends MapLayer {
  catalog?: {
    settings: LayerSettings;
    state: LayerState;
    /** The hidden names of `layers` keys that match no layer. This layer need not have them. */
    unmatchedFields?: string[];
    onWarning?(warning: ToolWarning): void;
    /** Reports a mistake in the `layers` setting to the app's developer. */
    reportSetting?(cause: string): void;
  };
}

export interface ConfiguredMap extends MapAdapter {
  layers(): Promise<ConfiguredLayer[]>;
  /** Removes the fields that any layer hides, from a feature whose layer is unknown. */
  redact(feature: MapFeature): MapFeature;
}

/** A shallow copy that forwards to `base`, so class instances and getters keep working. */
function extendObject<Base extends object, Overrides extends object>(
  base: Base,
  overrides: Overrides,
): Omit<Base, keyof Overrides> & Overrides {
  const copy = { ...overrides };
  for (let owner = base; owner && owner !== Object.prototype; owner = Object.getPrototypeOf(owner))
    for (const key of Object.getOwnPropertyNames(owner)) {
      if (key in copy) continue;
      const get = () => {
        const value: unknown = base[key as keyof Base];
        return typeof value === 'function' ? value.bind(base) : value;
      };
      Object.defineProperty(copy, key, { get, enumerable: true });
    }
  return copy as Base & Overrides;
}

function trackFilter(layer: MapLayer, state: LayerState): MapLayer['filter'] {
  if (!layer.filter) return undefined;
  return async (filter) => {
    const removeFilter = await layer.filter!(filter);
    state.filter = filter;
    return () => {
      if (state.filter === filter) state.filter = undefined;
      removeFilter();
    };
  };
}

/** A view of `map` whose layers carry the `layers` setting and the map's schema cache. */
export function configureMap(
  map: MapAdapter,
  layersSetting: unknown,
  onWarning?: (warning: ToolWarning) => void,
): ConfiguredMap {
  const settingsByKey = validateLayersSetting(layersSetting);
  const baseMap = map.baseMap ?? map;
  const { layers: states, reportedSettings } = getMapState(baseMap);

  // The cause may name a hidden field, so it goes to the console and never to the model.
  function reportSetting(cause: string): void {
    if (!reportedSettings.has(cause)) console.warn('%s', `Check the layers setting. ${cause}`);
    reportedSettings.add(cause);
  }

  /** A key that matches no layer may be misspelled, so its hidden fields are hidden in every layer. */
  function listUnmatchedFields(layers: MapLayer[]): string[] {
    return Object.entries(settingsByKey).flatMap(([key, { fields = {} }]) => {
      if (!layers.length || layers.some((layer) => matchesLayer(key, layer))) return [];
      const titles = formatList(layers.map(({ title }) => title));
      reportSetting(`No layer has the id or title "${key}". Layers: ${titles}.`);
      return Object.keys(fields).filter((name) => fields[name]!.hidden);
    });
  }

  function configureLayer(layer: MapLayer, unmatchedFields: string[]): ConfiguredLayer {
    const fields = Object.fromEntries(unmatchedFields.map((name) => [name, { hidden: true }]));
    const ownSettings = getLayerSettings(settingsByKey, layer);
    const settings = unmatchedFields.length
      ? mergeLayerSettings([ownSettings, { fields }])
      : ownSettings;
    const state = states.get(layer.id) ?? {};
    states.set(layer.id, state);
    return extendObject(layer, {
      description: settings.description ?? layer.description,
      filter: trackFilter(layer, state),
      catalog: { settings, state, unmatchedFields, onWarning, reportSetting },
    });
  }

  return extendObject(baseMap, {
    baseMap,
    async layers() {
      const layers = await baseMap.layers();
      const ids = new Set(layers.map(({ id }) => id));
      for (const [id, state] of states) if (!ids.has(id)) state.schemaCache = undefined;
      const unmatchedFields = listUnmatchedFields(layers);
      return layers.map((layer) => configureLayer(layer, unmatchedFields));
    },
    redact({ id, geometry, properties }: MapFeature): MapFeature {
      const settings = mergeLayerSettings(Object.values(settingsByKey));
      const visible = Object.entries(properties ?? {}).filter(
        ([name]) => !getFieldSettings(settings, name).hidden,
      );
      return { type: 'Feature', id, geometry, properties: Object.fromEntries(visible) };
    },
  });
}

/** The map of the run, as the model may see it. */
export async function getConfiguredMap(config: RunConfig | undefined): Promise<ConfiguredMap> {
  return configureMap(await mapOfRun(config), getRunLink(config)?.environment.layers, (warning) =>
    addWarning(config, warning),
  );
}
