import type FeatureLayer from '@arcgis/core/layers/FeatureLayer.js';
import type Sublayer from '@arcgis/core/layers/support/Sublayer.js';
import type FeatureLayerView from '@arcgis/core/views/layers/FeatureLayerView.js';
import type MapView from '@arcgis/core/views/MapView.js';
import type { MaybePromise } from '../../../utils/async.js';
import { getFeatureBounds } from '../../geometry/shapes.js';
import { createArgumentError } from '../../errors.js';
import type { GeometryType, LayerFilter, MapLayer } from '../../types.js';
import { queryIdsInArea } from './area.js';
import { getDisplayField, readFields } from './fields.js';
import {
  buildFilterClause,
  buildShownQuery,
  describeQuery,
  filterByQuery,
  FilterOverrides,
} from './filters.js';
import { createQuery, readFeatures, readValues } from './query.js';
import {
  createQueryLayer,
  getSourceId,
  isVisible,
  listMapImageLayers,
  listSources,
  type DataSource,
} from './sources.js';
import { queryStatistic } from './statistics.js';

const geometryTypes: Record<string, GeometryType> = {
  point: 'point',
  multipoint: 'point',
  polyline: 'line',
};

/** A service's description is often HTML. */
function getDescription(source: DataSource): string | undefined {
  const { portalItem, sourceJSON } = source as FeatureLayer;
  const html = String(sourceJSON?.description || portalItem?.snippet || '');
  return html.replace(/(?:<[^<>]*>|&nbsp;|\s)+/g, ' ').trim() || undefined;
}

/** The layers, tables and map image sublayers of one view, as `MapLayer`s. */
export class ArcgisLayers {
  readonly #overrides = new FilterOverrides();
  readonly #queryLayers = new WeakMap<Sublayer, FeatureLayer>();

  constructor(private readonly view: MapView) {}

  /** Waits only for map image layers that are still loading, whose sublayers are not yet known. */
  list(): MaybePromise<MapLayer[]> {
    const listLoaded = () => listSources(this.view).map((source) => this.#toMapLayer(source));
    const loading = listMapImageLayers(this.view).filter((layer) => !layer.isFulfilled());
    if (!loading.length) return listLoaded();
    return Promise.allSettled(loading.map((layer) => layer.load())).then(listLoaded);
  }

  async #loadQueryLayer(source: DataSource): Promise<FeatureLayer> {
    if (source.type !== 'sublayer') return source.load();
    const layer = this.#queryLayers.get(source) ?? (await createQueryLayer(source));
    this.#queryLayers.set(source, layer);
    layer.definitionExpression = this.#overrides.getAppExpression(source);
    return layer;
  }

  #findLayerView(source: DataSource) {
    return this.view.allLayerViews.find(({ layer }) => layer === source) as
      FeatureLayerView | undefined;
  }

  #buildAppQuery(source: DataSource) {
    const layerView = this.#findLayerView(source);
    return layerView && buildShownQuery(layerView, this.#overrides.getAppFilter(layerView));
  }

  #describeAppFilter(source: DataSource): string | undefined {
    const query = this.#buildAppQuery(source);
    const expression =
      source.type === 'sublayer'
        ? this.#overrides.getAppExpression(source)
        : source.definitionExpression;
    return (
      [expression !== '1=1' && expression, query && describeQuery(query)]
        .filter(Boolean)
        .join('; ') || undefined
    );
  }

  #toMapLayer(source: DataSource): MapLayer {
    const id = getSourceId(source);
    const title = source.title || id;
    const load = () => this.#loadQueryLayer(source);
    const getLoaded = () => (source.type === 'sublayer' ? this.#queryLayers.get(source) : source);
    const describeAppFilter = () => this.#describeAppFilter(source);
    const loadSpatialLayer = async () => {
      const layer = await load();
      if (layer.isTable)
        throw createArgumentError(`${title} is a table, so its rows have no location on the map.`);
      return layer;
    };
    const buildClause = async (filter: LayerFilter) =>
      buildFilterClause(await loadSpatialLayer(), filter);

    const mapLayer: MapLayer = {
      id,
      title,
      visible: isVisible(source),
      isBasemap: source.parent?.declaredClass === 'esri.Basemap',
      get description() {
        return getDescription(source);
      },
      get displayField() {
        const layer = getLoaded();
        return layer && getDisplayField(layer);
      },
      get geometryType() {
        const { isTable, geometryType } = getLoaded() ?? {};
        if (isTable) return 'none';
        return geometryType ? (geometryTypes[geometryType] ?? 'polygon') : undefined;
      },
      get appFilter() {
        return describeAppFilter();
      },
      fields: async () => readFields(await load()),
      async count(signal) {
        const layer = await load();
        return layer.queryFeatureCount(createQuery(layer, {}), { signal });
      },
      async features(query) {
        const layer = await load();
        return layer.isTable && query.bounds
          ? { features: [], total: 0 }
          : readFeatures(layer, query);
      },
      values: async (field, signal) => readValues(await load(), field, signal),
      statistic: async (query) => queryStatistic(await load(), query),
      idsIn: async (query) => queryIdsInArea(await loadSpatialLayer(), query),
      async bounds(where, signal) {
        const layer = await loadSpatialLayer();
        if (!layer.capabilities.query.supportsExtent)
          return getFeatureBounds((await readFeatures(layer, { where, signal })).features);
        const { extent, count } = await layer.queryExtent(createQuery(layer, { where }), {
          signal,
        });
        return count && extent ? [extent.xmin, extent.ymin, extent.xmax, extent.ymax] : undefined;
      },
    };
    return Object.assign(
      mapLayer,
      source.type === 'sublayer'
        ? this.#createSublayerFilters(source, buildClause)
        : this.#createLayerViewFilters(source, buildClause),
    );
  }

  /** The server draws a sublayer, so it has no effects, and its only filter is `definitionExpression`. */
  #createSublayerFilters(
    sublayer: Sublayer,
    buildClause: (filter: LayerFilter) => Promise<string>,
  ): Partial<MapLayer> {
    const canFilter = sublayer.layer?.capabilities?.exportMap?.supportsSublayerDefinitionExpression;
    if (!canFilter) return {};
    return {
      shown: async (features) => {
        const layer = await this.#loadQueryLayer(sublayer);
        const query = sublayer.definitionExpression ? sublayer.createQuery() : undefined;
        return filterByQuery(layer, query, features);
      },
      filter: async (filter) => this.#overrides.filterSublayer(sublayer, await buildClause(filter)),
    };
  }

  #createLayerViewFilters(
    layer: FeatureLayer,
    buildClause: (filter: LayerFilter) => Promise<string>,
  ): Partial<MapLayer> {
    return {
      shown: (features) => {
        const layerView = this.#findLayerView(layer);
        return filterByQuery(
          layer,
          layerView && buildShownQuery(layerView, layerView.filter),
          features,
        );
      },
      getAppFilter: () => {
        const query = this.#buildAppQuery(layer);
        return query && ((features) => filterByQuery(layer, query, features));
      },
      filter: async (filter) => {
        const clause = await buildClause(filter);
        return this.#overrides.filterLayerView(await this.view.whenLayerView(layer), clause);
      },
      emphasize: async (
        filter,
        {
          includedEffect = 'drop-shadow(0 0 3px #e8590c)',
          excludedEffect = 'grayscale(100%) opacity(30%)',
        },
      ) => {
        const where = await buildClause(filter);
        const layerView = await this.view.whenLayerView(layer);
        const original = layerView.featureEffect;
        layerView.featureEffect = { filter: { where }, includedEffect, excludedEffect };
        const applied = layerView.featureEffect;
        // An effect that the app has set since then stays.
        return () => {
          if (!layerView.destroyed && layerView.featureEffect === applied)
            layerView.featureEffect = original;
        };
      },
    };
  }
}
