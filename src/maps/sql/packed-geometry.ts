// Geometry as a flat list of numbers, which a worker receives without a copy or an allocation per
// position. A geometry is a sequence of shapes, each a type code and its nested coordinates. Every
// list is preceded by its length. Altitudes are dropped.
import type { Position } from 'geojson';
import type { Shape } from '../geometry/shapes.js';

const shapeTypes = [
  'Point',
  'MultiPoint',
  'LineString',
  'MultiLineString',
  'Polygon',
  'MultiPolygon',
] as const;
const nestingDepths = [0, 1, 1, 2, 2, 3];
/** A type code and two coordinates. */
const pointLength = 3;

export class GeometryWriter {
  #data: Float64Array;
  length = 0;

  constructor(capacity = 64) {
    this.#data = new Float64Array(capacity);
  }

  write(shapes: readonly Shape[]): void {
    for (const { type, coordinates } of shapes) {
      const code = shapeTypes.indexOf(type);
      this.#reserve(pointLength);
      this.#data[this.length++] = code;
      if (type === 'Point') this.#writePosition(coordinates);
      else this.#writeList(coordinates, nestingDepths[code]!);
    }
  }

  finish(): Float64Array {
    return this.#data.subarray(0, this.length);
  }

  #writePosition(position: Position): void {
    this.#data[this.length++] = position[0]!;
    this.#data[this.length++] = position[1]!;
  }

  #writeList(list: unknown[], depth: number): void {
    this.#reserve(depth === 1 ? 1 + 2 * list.length : 1);
    this.#data[this.length++] = list.length;
    if (depth > 1) {
      for (const item of list) this.#writeList(item as unknown[], depth - 1);
      return;
    }
    const data = this.#data;
    let offset = this.length;
    for (let index = 0; index < list.length; index++) {
      const position = list[index] as Position;
      data[offset++] = position[0]!;
      data[offset++] = position[1]!;
    }
    this.length = offset;
  }

  #reserve(count: number): void {
    if (this.length + count <= this.#data.length) return;
    const larger = new Float64Array(2 * (this.length + count));
    larger.set(this.#data);
    this.#data = larger;
  }
}

export function packShapes(shapes: readonly Shape[]): Float64Array {
  const writer = new GeometryWriter();
  writer.write(shapes);
  return writer.finish().slice();
}

export const isPackedPoint = (data: Float64Array, start: number, end: number) =>
  end - start === pointLength && data[start] === 0;

/** A shape whose innermost lists of positions are views of the packed data: x, y, x, y. */
export interface FlatShape {
  type: Shape['type'];
  /** The rings of each polygon. Any other shape has one part. */
  parts: Float64Array[][];
}

export function readFlatShapes(data: Float64Array): FlatShape[] {
  let offset = 0;
  const readPath = (count = data[offset++]!) => data.subarray(offset, (offset += 2 * count));
  function readList<Item>(readItem: () => Item): Item[] {
    const items: Item[] = [];
    for (let count = data[offset++]!; count > 0; count--) items.push(readItem());
    return items;
  }

  const shapes: FlatShape[] = [];
  while (offset < data.length) {
    const code = data[offset++]!;
    const type = shapeTypes[code]!;
    const depth = nestingDepths[code]!;
    if (depth === 3) shapes.push({ type, parts: readList(() => readList(readPath)) });
    else if (depth === 2) shapes.push({ type, parts: [readList(readPath)] });
    else shapes.push({ type, parts: [[depth ? readPath() : readPath(1)]] });
  }
  return shapes;
}

function toPositions(path: Float64Array): Position[] {
  const positions: Position[] = [];
  for (let index = 0; index < path.length; index += 2)
    positions.push([path[index]!, path[index + 1]!]);
  return positions;
}

export function unpackShapes(data: Float64Array): Shape[] {
  return readFlatShapes(data).map(({ type, parts }) => {
    let coordinates: unknown[] = parts.map((paths) => paths.map(toPositions));
    for (let depth = 3; depth > nestingDepths[shapeTypes.indexOf(type)]!; depth--)
      coordinates = coordinates[0] as unknown[];
    return { type, coordinates } as Shape;
  });
}
