import type FeatureLayer from '@arcgis/core/layers/FeatureLayer.js';
import type SubtypeGroupLayer from '@arcgis/core/layers/SubtypeGroupLayer.js';
import type Sublayer from '@arcgis/core/layers/support/Sublayer.js';
import type Query from '@arcgis/core/rest/support/Query.js';
import type FeatureLayerView from '@arcgis/core/views/layers/FeatureLayerView.js';
import { Area } from '../../geometry/area.js';
import type { LayerFilter, MapFeature } from '../../types.js';
import { canPushDown, listFieldNames } from '../../where/syntax.js';
import { quoteSql } from '../../where/to-sql.js';
import { queryIdsInArea } from './area.js';
import { readFeatures } from './query.js';
import { joinClauses, buildIdClause, maxListLength, buildWhereClause } from './sql.js';

type FeatureFilter = FeatureLayerView['filter'];

/** The filter as SQL. An area or a converted value becomes ids, so the map shows what was counted. */
export async function buildFilterClause(layer: FeatureLayer, filter: LayerFilter): Promise<string> {
  const { area, matches } = filter;
  const isPushable = canPushDown(filter.where);
  const where = isPushable ? filter.where : undefined;
  if (isPushable && !area) return buildWhereClause(layer, where);
  const ids = isPushable && area && (await queryIdsInArea(layer, { area, where }));
  if (ids) return buildIdClause(layer, ids);
  const bounds = area && new Area(area.geometries, area.meters).bounds;
  const { features } = await readFeatures(layer, {
    where,
    bounds,
    fields: listFieldNames(filter.where),
  });
  return buildIdClause(layer, listIds(features.filter(matches)));
}

const listIds = (features: readonly MapFeature[]) => features.map(({ id }) => id!);

/** Applies the assistant's filters on top of the app's, and tells the two apart. */
export class FilterOverrides {
  readonly #viewFilters = new WeakMap<object, { original: FeatureFilter; where: string }>();
  readonly #expressions = new WeakMap<Sublayer, { original?: string | null; where: string }>();

  /** A filter that the app has replaced or edited since the assistant set it counts as the app's. */
  getAppFilter({ filter }: FeatureLayerView): FeatureFilter {
    const override = filter && this.#viewFilters.get(filter);
    return override && override.where === filter.where ? override.original : filter;
  }

  getAppExpression(sublayer: Sublayer): string | null | undefined {
    const override = this.#expressions.get(sublayer);
    const { definitionExpression } = sublayer;
    return override && override.where === definitionExpression
      ? override.original
      : definitionExpression;
  }

  /** Returns the function that restores the app's filter. */
  filterLayerView(layerView: FeatureLayerView, clause: string): () => void {
    const original = this.getAppFilter(layerView);
    const where = joinClauses(original?.where, clause);
    layerView.filter = original ? original.clone().set({ where }) : { where };
    this.#viewFilters.set(layerView.filter!, { original, where });
    return () => {
      if (!layerView.destroyed) layerView.filter = this.getAppFilter(layerView);
    };
  }

  /** Returns the function that restores the app's `definitionExpression`. */
  filterSublayer(sublayer: Sublayer, clause: string): () => void {
    const original = this.getAppExpression(sublayer);
    const where = (sublayer.definitionExpression = joinClauses(original, clause));
    this.#expressions.set(sublayer, { original, where });
    return () => {
      sublayer.definitionExpression = this.getAppExpression(sublayer);
      this.#expressions.delete(sublayer);
    };
  }
}

function buildSubtypeClause({ subtypeField, sublayers }: SubtypeGroupLayer): string | undefined {
  if (sublayers.every(({ visible }) => visible)) return undefined;
  const codes = sublayers.filter(({ visible }) => visible).map(({ subtypeCode }) => subtypeCode);
  return codes.length ? `${subtypeField} IN (${codes.join(',')})` : '1=0';
}

function buildFloorClause({ layer, view }: FeatureLayerView): string | undefined {
  const field = (layer as FeatureLayer).floorInfo?.floorField;
  const floors = view.floors?.toArray().filter(Boolean) ?? [];
  if (!field || !floors.length) return undefined;
  return `${field} IN (${floors.map((floor) => quoteSql(floor)).join(',')}) OR ${field} IS NULL`;
}

/**
 * The query for the features that a layer view shows under `filter` and the view's time extent,
 * display filter, floors and subtype visibility. `undefined` if none of them is set.
 */
export function buildShownQuery(
  layerView: FeatureLayerView,
  filter: FeatureFilter,
): Query | undefined {
  const layer = layerView.layer as FeatureLayer | SubtypeGroupLayer;
  const { where, geometry, objectIds } = filter ?? {};
  const clauses = [
    where,
    (layerView as { effectiveDisplayFilter?: { where?: string } }).effectiveDisplayFilter?.where,
    buildFloorClause(layerView),
    layer.type === 'subtype-group' && buildSubtypeClause(layer),
  ].filter((clause): clause is string => !!clause && clause !== '1=1');
  // The intersection of the filter's and the view's time extents. The assistant changes neither.
  const timeExtent = layer.timeInfo && layerView.createQuery().timeExtent;
  if (!clauses.length && !geometry && !objectIds && !timeExtent) return undefined;
  if (timeExtent?.isEmpty) clauses.push('1=0');
  // Some services ignore every other parameter beside `objectIds`.
  if (objectIds) clauses.push(buildIdClause(layer as FeatureLayer, objectIds));
  return (filter ?? layer).createQuery().set({
    where: clauses.length ? clauses.reduce(joinClauses) : '1=1',
    objectIds: null,
    timeExtent,
  });
}

export function describeQuery({ where, geometry, timeExtent }: Query): string {
  const [start, end] = [timeExtent?.start, timeExtent?.end].map((date) => date?.toISOString());
  return [
    where !== '1=1' && where,
    geometry && 'a spatial filter',
    timeExtent && `time from ${start ?? 'any'} to ${end ?? 'any'}`,
  ]
    .filter(Boolean)
    .join('; ');
}

/** Those of `features` that match `query`. */
export async function filterByQuery(
  layer: FeatureLayer,
  query: Query | undefined,
  features: readonly MapFeature[],
): Promise<readonly MapFeature[]> {
  if (!query || !features.length) return features;
  const where =
    features.length <= maxListLength
      ? joinClauses(query.where, buildIdClause(layer, listIds(features)))
      : query.where;
  const ids = new Set<unknown>(await layer.queryObjectIds(query.clone().set({ where })));
  return features.filter(({ id }) => ids.has(id));
}
