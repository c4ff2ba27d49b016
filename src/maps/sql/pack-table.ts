import type { Geometry } from 'geojson';
import { toText } from '../../utils/json.js';
import { getStoredValue } from '../catalog/values.js';
import { createCircle } from '../geometry/distance.js';
import { getRadiusMeters, getValidShapes, type Shape } from '../geometry/shapes.js';
import type { MapFeature } from '../types.js';
import { GeometryWriter } from './packed-geometry.js';
import type { PackedTable, RowBatch } from './protocol.js';
import type { ReadContext, TableData } from './read-table.js';

/** Bounds the time that `postMessage` takes to copy a batch. */
const maxBatchValues = 32_768;
const maxBatchCoordinates = 2 ** 17;

/** An object may contain a function, which cannot be cloned. The catalog reads objects as JSON text. */
function toCloneable(value: unknown): unknown {
  const isObject = typeof value === 'object' && value !== null && !(value instanceof Date);
  if (typeof value === 'function' || typeof value === 'symbol') return null;
  return isObject ? toText(value) : value;
}

function replaceCircle(shape: Shape): Shape {
  const radiusMeters = getRadiusMeters(shape);
  return radiusMeters && shape.type === 'Point'
    ? createCircle(shape.coordinates, radiusMeters)
    : shape;
}

/** Packs the geometry of the first features, until the batch is full. */
function packGeometry(features: readonly MapFeature[], onInvalid: (geometry: Geometry) => void) {
  const writer = new GeometryWriter(3 * features.length);
  const ends = new Uint32Array(features.length);
  let rowCount = 0;
  while (rowCount < features.length && writer.length < maxBatchCoordinates) {
    const { geometry } = features[rowCount]!;
    const shapes = getValidShapes(geometry);
    if (geometry && !shapes.length) onInvalid(geometry);
    writer.write(
      shapes.length && shapes.some(getRadiusMeters) ? shapes.map(replaceCircle) : shapes,
    );
    ends[rowCount++] = writer.length;
  }
  return { data: writer.finish(), ends: ends.subarray(0, rowCount) };
}

/** Copies a table into batches, in short tasks. Each batch is small enough to post in one. */
export async function packTable(
  { definition, features, fieldNames, needsGeometry }: TableData,
  { slicer, onWarning }: ReadContext,
): Promise<PackedTable> {
  const batches: RowBatch[] = [];
  const maxRowCount = Math.ceil(maxBatchValues / (fieldNames.length + 3));
  let invalidCount = 0;
  for (let start = 0; start < features.length;) {
    await slicer.yieldIfDue();
    let rows = features.slice(start, start + maxRowCount);
    const geometry = needsGeometry ? packGeometry(rows, () => invalidCount++) : undefined;
    rows = rows.slice(0, geometry?.ends.length);
    const batch: RowBatch = { rowCount: rows.length, values: new Map(), geometry };
    for (const name of fieldNames)
      batch.values.set(
        name,
        rows.map(({ properties }) => toCloneable(getStoredValue(properties, name))),
      );
    batches.push(batch);
    start += rows.length;
  }
  if (invalidCount)
    onWarning({
      code: 'invalid-geometry',
      message: `geom is NULL for ${invalidCount} of the features of ${definition.title}: their geometry is empty, malformed, or not in degrees of longitude and latitude.`,
      values: { count: invalidCount, name: definition.title },
    });
  return { definition, batches };
}
