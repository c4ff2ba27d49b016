import { getValidShapes, type Shape } from '../../geometry/shapes.js';
import { truncateValue } from '../../catalog/names.js';
import type { Bounds } from '../../types.js';
import { createSqlError } from '../errors.js';
import { parseWkt } from '../geometry/jsts.js';
import { SqlGeometry } from '../geometry/sql-geometry.js';

/** A value inside a query. `Bounds` is only ever the argument of an index search. */
export type Value = string | number | SqlGeometry | Bounds | null;
export type FunctionResult = Value | boolean | undefined;

export interface Accumulator {
  add(args: Value[]): void;
  finish(): FunctionResult;
}

/** A scalar function has `call`, and an aggregate has `createAccumulator`. */
export interface FunctionDefinition {
  name: string;
  /** The accepted numbers of arguments. -1 is any. */
  arities: number[];
  call?(args: Value[]): FunctionResult;
  createAccumulator?(): Accumulator;
}

interface ParameterTypes {
  geometry: SqlGeometry;
  number: number;
  text: string;
}
type ParameterType = keyof ParameterTypes;
type Parameter = ParameterType | `${ParameterType}?`;
type Arguments<Parameters extends Parameter[]> = {
  [Index in keyof Parameters]: Parameters[Index] extends `${infer Type extends ParameterType}?`
    ? ParameterTypes[Type] | undefined
    : ParameterTypes[Parameters[Index] & ParameterType];
};

function createTypeError(functionName: string, expected: string, value: Value): Error {
  const actual = typeof value === 'object' ? 'a geometry' : `"${truncateValue(value, 40)}"`;
  return createSqlError(`${functionName} expects ${expected}, not ${actual}.`);
}

/** Throws unless every coordinate is in degrees. */
export function createGeometry(shapes: Shape[], functionName: string): SqlGeometry {
  if (shapes.every((shape) => getValidShapes(shape).length)) return SqlGeometry.fromShapes(shapes);
  throw createSqlError(
    `${functionName} expects degrees in the order longitude, latitude, not ${truncateValue(shapes[0]!.coordinates)}.`,
  );
}

/** As in PostGIS, WKT can stand for a geometry. */
export function toGeometry(value: Value, functionName: string): SqlGeometry {
  if (value instanceof SqlGeometry) return value;
  const wkt = typeof value === 'string' && value.trim().replace(/^SRID=4326;/i, '');
  if (!wkt || !/^(MULTI)?(POINT|LINESTRING|POLYGON)|^GEOMETRYCOLLECTION/i.test(wkt))
    throw createTypeError(functionName, 'a geometry, such as the column geom, or WKT', value);
  return createGeometry(parseWkt(wkt), functionName);
}

export function toNumber(value: Value, functionName: string): number {
  const number = typeof value === 'string' && value.trim() ? Number(value) : value;
  if (typeof number === 'number' && !Number.isNaN(number)) return number;
  throw createTypeError(functionName, 'a number', value);
}

function toText(value: Value, functionName: string): string {
  if (typeof value === 'object') throw createTypeError(functionName, 'text', value);
  return String(value);
}

const converters = { geometry: toGeometry, number: toNumber, text: toText };

/** A function that checks the types of its arguments, and returns NULL if any of them is NULL. */
export function defineScalar<const Parameters extends Parameter[]>(
  name: string,
  parameters: Parameters,
  compute: (...args: Arguments<Parameters>) => FunctionResult,
): FunctionDefinition {
  const requiredCount = parameters.filter((type) => !type.endsWith('?')).length;
  const arities = [...Array(parameters.length + 1).keys()].slice(requiredCount);
  const ownConverters = parameters.map(
    (type) => converters[type.replace('?', '') as ParameterType],
  );
  function call(args: Value[]): FunctionResult {
    if (args.includes(null)) return null;
    for (let index = 0; index < args.length; index++)
      args[index] = ownConverters[index]!(args[index]!, name);
    return compute(...(args as Arguments<Parameters>));
  }
  return { name, arities, call };
}

/** An aggregate of one argument. It ignores NULLs, and returns NULL if there is nothing else. */
export function defineAggregate<Item>(
  name: string,
  convert: (value: Value, functionName: string) => Item,
  compute: (items: Item[]) => FunctionResult,
): FunctionDefinition {
  function createAccumulator(): Accumulator {
    const items: Item[] = [];
    return {
      add([value = null]) {
        if (value !== null) items.push(convert(value, name));
      },
      finish: () => (items.length ? compute(items) : null),
    };
  }
  return { name, arities: [1], createAccumulator };
}
