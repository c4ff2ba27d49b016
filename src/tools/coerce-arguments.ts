import { dereference, validate } from '@cfworker/json-schema';
import type { JsonSchema } from '../conversation/types.js';
import { isRecord, parseJson, cloneJson, toStableJson } from '../utils/json.js';
import { toSchemaList } from './schema-list.js';

/** Parses a decimal number, unless a double would drop some of its digits. */
function parseNumber(text: string): number | undefined {
  const [, mantissa] = /^[+-]?(\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i.exec(text) ?? [];
  const number = Number(text);
  if (!mantissa || !Number.isFinite(number)) return undefined;
  const getDigits = (digits: string) => digits.replace(/e.*|\D/g, '').replace(/^0+|0+$/g, '');
  return getDigits(mantissa) === getDigits(String(number)) ? number : undefined;
}

/**
 * Returns the values of other JSON types that `value` may encode. A number never becomes a string,
 * because its original spelling, such as "007" or "1.10", is already lost.
 */
function listConversions(value: unknown, schema: JsonSchema): unknown[] {
  const conversions: unknown[] = [];
  const members = Array.isArray(schema.enum) ? schema.enum : [schema.const];
  const normalize = (member: unknown) => String(member).trim().toLowerCase();
  if (typeof value !== 'object')
    conversions.push(
      ...members.filter(
        (member) => typeof member !== 'object' && normalize(member) === normalize(value),
      ),
    );
  if (Array.isArray(value) && value.length === 1) conversions.push(value[0]);
  if (typeof value !== 'string') return value === null ? [] : [...conversions, [value]];

  const text = value.trim();
  if (/^[[{]/.test(text)) return [...conversions, parseJson(text)];
  if (/^(true|false|null)$/i.test(text)) conversions.push(parseJson(text.toLowerCase()));
  conversions.push(parseNumber(text));
  // The comma of "1,200" may group digits or separate items.
  if (!text || conversions.includes(null) || /\d,\d{3}\b/.test(text)) return conversions;
  // "a, b" is one item or two, so it converts only if the item schema rejects one interpretation.
  return [...conversions, [value], text.split(',').map((item) => item.trim())];
}

/**
 * Converts each part of `input` that `inputSchema` rejects, where exactly one conversion is valid.
 * Any other part is returned unchanged, for validation to report.
 */
export function coerceArguments(inputSchema: JsonSchema, input: unknown): unknown {
  const root = cloneJson(inputSchema);
  const lookup = dereference(root);
  const isValid = (value: unknown, schema: JsonSchema) =>
    value !== undefined && validate(value, schema, '2020-12', lookup).valid;

  function selectUnique(candidates: unknown[], schema: JsonSchema, fallback: unknown): unknown {
    const valid = candidates.filter((candidate) => isValid(candidate, schema));
    return new Set(valid.map((item) => toStableJson(item))).size === 1 ? valid[0] : fallback;
  }

  function coerceChildren(value: unknown, schema: JsonSchema, canWrap: boolean): unknown {
    if (Array.isArray(value)) {
      const tuple = toSchemaList(schema.prefixItems ?? schema.items);
      return value.map((item, index) => coerce(item, tuple[index] ?? schema.items, canWrap));
    }
    if (!isRecord(value)) return value;
    const properties = isRecord(schema.properties) ? schema.properties : {};
    const required: unknown[] = Array.isArray(schema.required) ? schema.required : [];
    return Object.fromEntries(
      Object.entries(value).flatMap(([key, item]) => {
        const field = Object.hasOwn(properties, key)
          ? properties[key]
          : schema.additionalProperties;
        // Models write null for an optional property that they mean to omit.
        const isOmitted =
          item === null && !required.includes(key) && isRecord(field) && !isValid(null, field);
        return isOmitted ? [] : [[key, coerce(item, field)]];
      }),
    );
  }

  /** `canWrap` is false inside a new array, which bounds the recursion on a recursive schema. */
  function coerce(original: unknown, schema: unknown, canWrap = true): unknown {
    if (!isRecord(schema) || original === undefined || isValid(original, schema)) return original;
    let value: unknown = original;
    const target = lookup[String(schema.__absolute_ref__ ?? schema.$ref)];
    for (const part of [target, ...toSchemaList(schema.allOf)])
      value = coerce(value, part, canWrap);
    const branches = toSchemaList(schema.anyOf ?? schema.oneOf);
    value = selectUnique(
      branches.map((branch) => coerce(value, branch, canWrap)),
      schema,
      value,
    );
    value = coerceChildren(value, schema, canWrap);
    if (branches.length || isValid(value, schema)) return value;

    const isArraySchema = [schema.type].flat().includes('array');
    const candidates = listConversions(value, schema)
      .filter((candidate) => !Array.isArray(candidate) || (canWrap && isArraySchema))
      .map((candidate) =>
        typeof candidate === 'object'
          ? coerceChildren(candidate, schema, false)
          : Array.isArray(value)
            ? coerce(candidate, schema, false)
            : candidate,
      );
    return selectUnique(candidates, schema, value);
  }

  return coerce(cloneJson(input), root);
}
