import type { Geometry } from 'geojson';
import { groupBy } from '../../utils/group-by.js';
import { toJson } from '../../utils/json.js';
import { getFeatureBounds } from '../geometry/shapes.js';
import type { LayerFeatures, MapFeature } from '../types.js';

/** About 10 cm. The same position in two tiles differs only by floating-point error. */
const toleranceDegrees = 1e-6;

const isPoint = ({ geometry }: MapFeature) => geometry?.type.endsWith('Point') ?? false;

class JoinedFeature implements MapFeature {
  readonly type = 'Feature';
  readonly id;
  readonly properties;

  constructor(readonly pieces: MapFeature[]) {
    this.id = pieces[0]!.id;
    this.properties = pieces[0]!.properties;
  }

  get geometry(): Geometry | null {
    // A point near a tile's edge is whole in each tile.
    const pieces = isPoint(this.pieces[0]!)
      ? partition(this.pieces, getPositionKey).map(([first]) => first!)
      : this.pieces;
    const geometries = pieces.flatMap(({ geometry }) => geometry ?? []);
    return geometries.length === 1 ? geometries[0]! : { type: 'GeometryCollection', geometries };
  }
}

export const getFirstPiece = (feature: MapFeature) =>
  feature instanceof JoinedFeature ? feature.pieces[0]! : feature;

const partition = (pieces: MapFeature[], getKey: (piece: MapFeature) => unknown) => [
  ...groupBy(pieces, getKey).values(),
];

/** The layers of one OpenLayers tile each number their own features. */
const getIdKey = ({ id, properties }: MapFeature) => `${id} ${properties?.layer}`;

const getPropertiesKey = ({ properties }: MapFeature) =>
  toJson(Object.entries(properties ?? {}).sort(([a], [b]) => (a < b ? -1 : 1)));

const getPositionKey = (piece: MapFeature) =>
  getFeatureBounds([piece])
    ?.map((degrees) => Math.round(degrees / toleranceDegrees))
    .join();

/**
 * Whether an id identifies one feature in all tiles. The vector tile specification (4.2) asks only
 * that it be unique within a tile, and some encoders number each tile's features from 0 or 1.
 */
function hasGlobalIds(pieces: MapFeature[]): boolean {
  if (pieces.some(({ id }) => id === undefined)) return false;
  const byId = partition(pieces, getIdKey);
  if (byId.some((group) => group[1] && partition(group, getPropertiesKey)[1])) return false;
  if (!pieces.some(({ id }) => id === 0 || id === 1)) return true;
  // Ids that start at 1 are also common in whole data sets, where they agree with the attributes.
  const distinctCount = new Set(byId.map(([first]) => getPropertiesKey(first!))).size;
  return byId.length > 1 && distinctCount === byId.length && !isPoint(pieces[0]!);
}

/** Groups the pieces whose boxes touch, directly or through other pieces. */
function groupAdjacent(pieces: MapFeature[]): MapFeature[][] {
  if (pieces.length === 1) return [pieces];
  const boxes = new Map(pieces.map((piece) => [piece, getFeatureBounds([piece])]));
  const areAdjacent = (first: MapFeature, second: MapFeature) => {
    const [a, b] = [boxes.get(first), boxes.get(second)];
    return (
      a && b && Math.max(a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) <= toleranceDegrees
    );
  };
  return pieces.reduce<MapFeature[][]>((groups, piece) => {
    const adjacent = groups.filter((group) => group.some((other) => areAdjacent(piece, other)));
    return [...groups.filter((group) => !adjacent.includes(group)), [...adjacent.flat(), piece]];
  }, []);
}

/** Groups the copies of a point that neighboring tiles contain in their buffers. */
function groupPointCopies(points: MapFeature[]): MapFeature[][] {
  const getKey = (point: MapFeature) => `${getPositionKey(point)} ${getPropertiesKey(point)}`;
  return partition(points, getKey).flatMap((copies) => {
    // MapLibre names each piece's tile. Identical points in one tile are separate features.
    const byTile = partition(copies, (copy) => ('tile' in copy ? toJson(copy.tile) : copy));
    const [largest = []] = byTile.sort((a, b) => b.length - a.length);
    return largest.map((point) => [point]);
  });
}

/** Joins the pieces that a feature has in each tile that it touches. */
export function mergeTileFeatures(pieces: MapFeature[]): LayerFeatures {
  const isGlobal = hasGlobalIds(pieces);
  const shapes = isGlobal ? [] : pieces.filter((piece) => !isPoint(piece));
  const groups = isGlobal
    ? partition(pieces, getIdKey)
    : [
        ...groupPointCopies(pieces.filter(isPoint)),
        ...partition(shapes, (piece) =>
          piece.id === undefined ? piece : `${getIdKey(piece)} ${getPropertiesKey(piece)}`,
        ).flatMap(groupAdjacent),
      ];
  const mayRepeat = !isGlobal && pieces.some((piece) => !isPoint(piece) || !('tile' in piece));
  const duplicateNote = mayRepeat ? ' Features on a tile edge may count twice.' : '';
  return {
    features: groups.map((group) => (group[1] ? new JoinedFeature(group) : group[0]!)),
    note: `This layer is tiled, so this covers only the tiles loaded for the current view, not the whole layer.${duplicateNote}`,
  };
}
