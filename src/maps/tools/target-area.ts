// Loaded on first need, with the geometry libraries: most calls have no area.
import type { Geometry } from 'geojson';
import type { SharedResource } from '../../conversation/types.js';
import type { RunConfig } from '../../tools/run-config.js';
import { isRecord } from '../../utils/json.js';
import { findLayersByName, formatList, truncateValue } from '../catalog/names.js';
import { createArgumentError } from '../errors.js';
import { Area } from '../geometry/area.js';
import { getDistanceMeters } from '../geometry/distance.js';
import { fromArcgis, resourceToGeoJson } from '../geometry/resources.js';
import { boundsToPolygon, getFeatures, getValidShapes } from '../geometry/shapes.js';
import { locatePlace, type LocatedPlace } from '../places/locate.js';
import { formatNumber } from '../query/format.js';
import type { MapAdapter } from '../types.js';
import { addWarning } from '../warnings.js';
import { listSpatialResources, requireResource } from './spatial-resources.js';
import type { GeometryFilter, TargetInput } from './target-input.js';
import { warnAboutInvalidGeometry } from './target-warnings.js';

export interface NamedGeometries {
  name: string;
  geometries: (Geometry | null)[];
  note?: string;
  isView?: boolean;
}

export interface TargetArea extends Pick<NamedGeometries, 'note' | 'isView'> {
  area: Area;
  /** Such as "within 500 m of Old Town". */
  phrase: string;
}

interface AreaContext {
  map: MapAdapter;
  config?: RunConfig;
  /** Reads the geometries of a layer's matching features. */
  readLayer(input: TargetInput): Promise<NamedGeometries>;
}

const metersPerUnit: [RegExp, number][] = [
  [/^(m|met(er|re)s?)$/i, 1],
  [/^(km|kilomet(er|re)s?)$/i, 1000],
  [/^(mi|miles?)$/i, 1609.344],
  [/^(ft|feet|foot)$/i, 0.3048],
  [/^(yd|yards?)$/i, 0.9144],
  [/^nautical.?miles?$/i, 1852],
];

function getFilterMeters({ distance: amount = 0, units = 'meters' }: GeometryFilter): number {
  const factor = metersPerUnit.find(([pattern]) => pattern.test(units))?.[1];
  if (!factor)
    throw createArgumentError(
      'units must be meters, kilometers, miles, feet, yards or nautical-miles.',
    );
  return amount * factor;
}

const isPoint = (geometry: Geometry) =>
  geometry.type.endsWith('Point') && !('radiusMeters' in geometry);

function readResource(resource: SharedResource): NamedGeometries {
  const geometries = getFeatures(resourceToGeoJson(resource)).map(({ geometry }) => geometry);
  if (!geometries.some(Boolean))
    throw createArgumentError(`The resource ${resource.id} has no geometry.`);
  // An attachment's description is its file name followed by a summary of its content.
  const name = resource.description.replace(/^The attached file (.+?): .*/s, '$1');
  return { name: truncateValue(name, 100), geometries };
}

function readView(map: MapAdapter): NamedGeometries {
  const [west, south, east, north] = map.view().bounds;
  // A zoomed-out view extends past the poles, and over several copies of the world.
  const [left, right] = east - west < 360 ? [west, east] : [-180, 180];
  const shift = 360 * Math.trunc(left / 360);
  const box = boundsToPolygon([
    left - shift,
    Math.max(south, -90),
    right - shift,
    Math.min(north, 90),
  ]);
  return { name: 'the current view', geometries: [box], isView: true };
}

/** A geocoder gives no outline: an area is its bounding box, and a distance is from its point. */
function readPlace(place: LocatedPlace, meters: number, config?: RunConfig): NamedGeometries {
  const { geocodedPoints, geometries, bounds } = place;
  const name = truncateValue(place.name, 120);
  if (!geocodedPoints || !bounds || geometries.every(isPoint)) return { name, geometries };
  if (!meters) {
    addWarning(config, {
      code: 'bounding-box-used',
      message: `The outline of ${name} is unknown, so its bounding box was used. Features outside the place itself may be included.`,
      values: { name },
    });
    return { name, geometries };
  }
  // Geocoders also give a small box around a single address.
  if (getDistanceMeters(bounds.slice(0, 2), bounds.slice(2)) > meters)
    addWarning(config, {
      code: 'distance-from-center',
      message: `The outline of ${name} is unknown, so the distance was measured from its center.`,
      values: { name },
    });
  return { name, geometries: geocodedPoints };
}

async function resolvePlaceName(within: string, meters: number, { map, config }: AreaContext) {
  // goToAddress shares a place's center as a point, which is only the fallback for its outline.
  const point = listSpatialResources(config).findLast(({ description }) => description === within);
  const options = { preferShape: true, needsArea: !meters };
  const place = await locatePlace(map, within, config, options).catch((error: unknown) => {
    if (!point || config?.signal?.aborted) throw error;
  });
  if (!place || (point && place.exact === false)) return readResource(point!);
  if (place.exact === false && (!meters || place.others.length))
    throw createArgumentError(
      `No place is named "${truncateValue(within)}". Leave out within, or use one of: ${formatList([place.name, ...place.others])}.`,
    );
  return readPlace(place, meters, config);
}

async function resolveWithin(within: string, meters: number, context: AreaContext) {
  const { map, config } = context;
  if (/^(the )?(current )?(map )?(view|extent)$/i.test(within)) return readView(map);
  const resource = listSpatialResources(config).findLast(
    ({ id, kind, description }) => id === within || (description === within && kind !== 'point'),
  );
  if (resource || /^(point|polyline|polygon|geojson|result)-\d+$/i.test(within))
    return readResource(resource ?? requireResource(within, config));
  const [layerId = '', where] = within.split(/ where (.*)/is);
  if (where || findLayersByName(await map.layers(), layerId).length)
    return context.readLayer({ layerId, where });

  const place = await resolvePlaceName(within, meters, context);
  if (!meters && place.geometries.flatMap(getValidShapes).every(isPoint))
    throw createArgumentError(
      `${place.name} is only a point, not an area. Set meters to search around it; meters: 1 finds what is at the point.`,
    );
  return place;
}

/** The area that `input` names, or `undefined` if it names none. */
export async function resolveArea(
  input: TargetInput,
  context: AreaContext,
): Promise<TargetArea | undefined> {
  const filter = isRecord(input.geometryFilter) ? (input.geometryFilter as GeometryFilter) : {};
  const meters = input.meters ?? getFilterMeters(filter);
  const within =
    input.within ??
    filter.resourceId ??
    (typeof input.geometryFilter === 'string' ? input.geometryFilter : undefined);

  let source: NamedGeometries;
  if (within) source = await resolveWithin(within.trim(), meters, context);
  else if (filter.point) source = { name: 'the point', geometries: [fromArcgis(filter.point)] };
  else if (filter.layerId)
    source = await context.readLayer({ layerId: filter.layerId, where: filter.where });
  else if (input.useCurrentExtent) source = readView(context.map);
  else if (meters || Object.keys(filter).length)
    throw createArgumentError('Say where: set within to a place name or a resource id.');
  else return undefined;

  const { name, geometries, note, isView } = source;
  const validGeometries = geometries.filter(
    (geometry) => getValidShapes(geometry).length,
  ) as Geometry[];
  const area = new Area(validGeometries, meters);
  warnAboutInvalidGeometry(geometries.length - validGeometries.length, name, context.config);
  const isPoints = area.geometries.every(isPoint);
  const contactRelation = isPoints ? 'at the exact location of' : 'touching';
  const relation = area.hasSurface ? 'in' : contactRelation;
  const phrase = meters ? `within ${formatNumber(meters)} m of ${name}` : `${relation} ${name}`;
  return { area, phrase, note, isView };
}
