import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { JsonSchema } from '../../conversation/types.js';
import { createJsonValidator } from '../../tools/json-schema.js';
import { isRecord } from '../../utils/json.js';

type Arguments = Record<string, unknown>;

/** A tool's input schema, with the arguments that it accepts but does not offer to the model. */
export interface AcceptedSchema extends JsonSchema {
  properties: Record<string, JsonSchema>;
}

/** Esri's tools nest arguments in these objects. Ours are flat, which small models write more reliably. */
const esriContainers = ['targetLayer', 'query', 'topFilter', 'center'];
const argumentAliases = new Map([
  ['targetLayer', 'layerId'],
  ['layer', 'layerId'],
  ['query', 'where'],
  ['field', 'fieldName'],
]);
const statisticAliases = new Map([
  ['average', 'avg'],
  ['mean', 'avg'],
  ['total', 'sum'],
  ['minimum', 'min'],
  ['maximum', 'max'],
  ['var', 'variance'],
]);

function flattenArgument([name, value]: [string, unknown]): [string, unknown][] {
  if (esriContainers.includes(name) && isRecord(value)) return Object.entries(value);
  return [[argumentAliases.get(name) ?? name, value]];
}

/** Whether `value` is one of the forms in which models write an omitted argument. */
function isOmitted(value: unknown, schema: JsonSchema): boolean {
  if (typeof value === 'string') return /^(null)?$/.test(value.trim());
  return value == null || (schema.type === 'string' && Array.isArray(value) && !value.length);
}

function normalizeValue(name: string, value: unknown, schema: JsonSchema): unknown {
  if (typeof value !== 'string') return value;
  if (name === 'statisticType') return statisticAliases.get(value.toLowerCase()) ?? value;
  // Every array argument lists fields, which the ArcGIS REST API separates with commas.
  const isFieldList = schema.type === 'array' && !value.startsWith('[');
  return isFieldList ? value.split(',').map((item) => item.trim()) : value;
}

/** Converts Esri's nested form and the aliases of names and statistics to flat, canonical arguments. */
function normalizeArguments(input: Arguments, { properties }: AcceptedSchema): Arguments {
  const entries: [string, unknown][] = [];
  const whereClauses = new Set<unknown>();
  for (const [name, value] of Object.entries(input).flatMap(flattenArgument)) {
    const schema = properties[name] ?? {};
    if (isOmitted(value, schema)) continue;
    entries.push([name, normalizeValue(name, value, schema)]);
    if (name === 'where') whereClauses.add(value);
  }
  // Esri's form has a `where` in both `targetLayer` and `query`, and both apply.
  if (whereClauses.size > 1)
    entries.push(['where', Array.from(whereClauses, (clause) => `(${clause})`).join(' AND ')]);
  return Object.fromEntries(entries);
}

/** Whether `value` is copied from a template, such as `within: "<place>"`. */
function isPlaceholder([name, value]: [string, unknown]): boolean {
  if (typeof value !== 'string') return false;
  const isFilter = name === 'where' || name === 'within';
  return /^<[^<>=]*>$/.test(value) || (isFilter && /^(none|undefined|n\/a)$/i.test(value));
}

/** Ignoring an unknown or placeholder argument would silently widen a query to the whole layer. */
function findFilterError(input: Arguments, schema: AcceptedSchema, offeredNames: string[]) {
  const unknownName = Object.keys(input).find((name) => !Object.hasOwn(schema.properties, name));
  if (unknownName)
    return `There is no argument "${unknownName}". Arguments: ${offeredNames.join(', ')}.`;
  const [name, value] = Object.entries(input).find(isPlaceholder) ?? [];
  return name && `${name}: "${value}" is a placeholder. Give a real value, or omit the argument.`;
}

/** Returns a function that normalizes a map tool's input and validates it against `schema`. */
export function createArgumentValidator(schema: AcceptedSchema, offeredNames: string[]) {
  const validateJson = createJsonValidator(schema);
  return async (input: unknown): Promise<StandardSchemaV1.Result<unknown>> => {
    if (!isRecord(input)) return validateJson(input);
    let normalized = normalizeArguments(input, schema);
    let result = validateJson(normalized);
    if (result.issues) {
      // FunctionTool coerces against the offered schema, which lacks nested and unlisted arguments.
      const { coerceArguments } = await import('../../tools/coerce-arguments.js');
      normalized = coerceArguments(schema, normalized) as Arguments;
      result = validateJson(normalized);
    }
    const message =
      offeredNames.includes('where') && findFilterError(normalized, schema, offeredNames);
    return message ? { issues: [{ message }] } : result;
  };
}
