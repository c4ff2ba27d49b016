import { getRunLink, type RunConfig } from '../../tools/run-config.js';
import { AssistantError } from '../../utils/errors.js';
import { isRecord } from '../../utils/json.js';
import { withLoadTimeout } from '../errors.js';
import type { MapAdapter } from '../types.js';
import { getMapState } from './map-state.js';

const hasMethods = (value: object, ...methods: string[]) =>
  methods.every((name) => typeof (value as Record<string, unknown>)[name] === 'function');

/** Detects the library by duck typing, so that no map library is imported. `undefined` if `map` is not a map. */
function createAdapter(map: object): Promise<MapAdapter> | undefined {
  const libraryMap = map as never;
  if (hasMethods(map, 'view', 'goTo', 'layers', 'draw')) return Promise.resolve(libraryMap);
  if (hasMethods(map, 'querySourceFeatures', 'getStyle'))
    return import('../adapters/maplibre/adapter.js').then((module) =>
      module.createMapLibreAdapter(libraryMap),
    );
  if (hasMethods(map, 'latLngToContainerPoint', 'eachLayer'))
    return import('../adapters/leaflet/adapter.js').then((module) =>
      module.createLeafletAdapter(libraryMap),
    );
  if (hasMethods(map, 'getPixelFromCoordinate', 'getAllLayers'))
    return import('../adapters/openlayers/adapter.js').then((module) =>
      module.createOpenLayersAdapter(libraryMap),
    );
  if (hasMethods(map, 'viewOnReady') || hasMethods(map, 'whenLayerView', 'when'))
    return import('../adapters/arcgis/adapter.js').then((module) =>
      module.createArcgisAdapter(libraryMap),
    );
  return undefined;
}

/** Resolves an element id or a promise to the object that it refers to. */
async function resolveReference(reference: unknown): Promise<Record<string, unknown>> {
  const id = typeof reference === 'string' ? reference.replace(/^#/, '') : undefined;
  const target: unknown = id ? globalThis.document?.getElementById(id) : await reference;
  if (!isRecord(target))
    throw new AssistantError(
      'bad-settings',
      id
        ? `No element has the id "${id}". Correct reference-element, or give the map that id.`
        : 'There is no map. Set referenceElement to the map: assistant.referenceElement = map',
    );
  const tagName = String(target.localName);
  if (tagName.startsWith('arcgis-') && !customElements.get(tagName))
    await withLoadTimeout(
      customElements.whenDefined(tagName),
      `<${tagName}> is not defined. Import its module.`,
    );
  return target;
}

/** Implements the public `mapOf`. Each map has one adapter, created on first use. */
export async function mapOf(reference: unknown): Promise<MapAdapter> {
  const target = await resolveReference(reference);
  const state = getMapState(target);
  if (state.adapterPromise) return state.adapterPromise;

  const loadingAdapter = createAdapter(target);
  if (!loadingAdapter) {
    // Only ArcGIS elements expose their map. For other libraries, the app may set `element.map`.
    if (isRecord(target.map) && target.map !== target) return mapOf(target.map);
    throw new AssistantError(
      'bad-settings',
      target.localName
        ? `referenceElement is not a map but a <${target.localName}> that exposes none. After creating the map, set assistant.referenceElement = map`
        : 'referenceElement is not a map. Pass an <arcgis-map>, a MapView, a MapLibre, Leaflet or OpenLayers map, or a MapAdapter: assistant.referenceElement = map',
    );
  }
  state.adapterPromise = withLoadTimeout(loadingAdapter, 'The map did not finish loading.').then(
    (adapter) => {
      state.attachAdapter(adapter);
      return adapter;
    },
  );
  state.adapterPromise.catch(() => (state.adapterPromise = undefined));
  return state.adapterPromise;
}

/** Implements the public `mapOfRun`. The map's selection is cleared when the session ends. */
export async function mapOfRun(config: RunConfig | undefined): Promise<MapAdapter> {
  const link = getRunLink(config);
  const map = await mapOf(link?.environment.referenceElement);
  link?.onSessionEnd(getMapState(map).clearSelection);
  return map;
}
