import type { JsonSchema } from '../conversation/types.js';
import { isRecord, toJson, toStableJson } from '../utils/json.js';
import { toSchemaList } from './schema-list.js';

/** OpenAI and Anthropic reject a function whose parameters have one of these at the root. */
const rootKeywords = ['anyOf', 'oneOf', 'allOf', '$ref', 'not', 'enum', 'const'];
const schemaMapKeywords = ['properties', 'patternProperties', '$defs', 'definitions'];
const schemaListKeywords = ['anyOf', 'oneOf', 'allOf', 'prefixItems'];
const originalRootRef = '#/$defs/originalRoot';

interface ObjectShape {
  properties: Record<string, JsonSchema>;
  required: string[];
}

const removeDuplicates = <T>(values: T[]) => [
  ...new Map(values.map((value) => [toStableJson([value]), value])).values(),
];

/** Returns a schema that accepts what any of `schemas` accepts. */
function createUnion(schemas: JsonSchema[]): JsonSchema {
  const [first = {}, ...others] = removeDuplicates(schemas);
  if (!others.length) return first;
  const isEnum = schemas.every(
    (schema) => schema.type === first.type && ('const' in schema || schema.enum),
  );
  if (!isEnum) return { anyOf: [first, ...others] };
  const members = schemas.flatMap((schema) => (schema.enum as unknown[]) ?? [schema.const]);
  return { ...(first.type !== undefined && { type: first.type }), enum: removeDuplicates(members) };
}

/** Rewrites the constructs that providers reject at any depth. */
function normalizeNode(node: unknown): JsonSchema {
  if (!isRecord(node)) return node === false ? { not: {} } : {};
  const schema = { ...node };
  delete schema.$schema;
  if (schema.default === null) delete schema.default;
  if (Array.isArray(schema.items)) {
    schema.prefixItems = schema.items;
    delete schema.items;
  }
  for (const keyword of schemaMapKeywords) {
    const children = schema[keyword];
    if (isRecord(children))
      schema[keyword] = Object.fromEntries(
        Object.entries(children).map(([name, child]) => [name, normalizeNode(child)]),
      );
  }
  for (const keyword of schemaListKeywords) {
    const children = schema[keyword];
    if (Array.isArray(children)) schema[keyword] = children.map(normalizeNode);
  }
  for (const keyword of ['items', 'additionalProperties'])
    if (isRecord(schema[keyword])) schema[keyword] = normalizeNode(schema[keyword]);
  if ([schema.type].flat().includes('array') && !isRecord(schema.items))
    schema.items = createUnion(toSchemaList(schema.prefixItems));
  return schema;
}

function resolveRef(root: JsonSchema, ref: string): unknown {
  return ref
    .split('/')
    .slice(1)
    .map((key) => decodeURIComponent(key).replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<unknown>((node, key) => (node as JsonSchema | undefined)?.[key], root);
}

function mergeProperties(shapes: ObjectShape[]): ObjectShape['properties'] {
  const names = new Set(shapes.flatMap(({ properties }) => Object.keys(properties)));
  return Object.fromEntries(
    [...names].map((name) => {
      const variants = shapes.flatMap<JsonSchema>(({ properties }) =>
        Object.hasOwn(properties, name) ? (properties[name] ?? []) : [],
      );
      return [name, createUnion(variants)];
    }),
  );
}

/** Returns the alternative object shapes that `schema` accepts: none if it accepts no object. */
function listShapes(schema: unknown, root: JsonSchema, ancestors: unknown[] = []): ObjectShape[] {
  if (!isRecord(schema) || ancestors.includes(schema)) return [];
  if (![schema.type ?? 'object'].flat().includes('object')) return [];
  if (Array.isArray(schema.enum) && !schema.enum.some(isRecord)) return [];
  const listChildShapes = (child: unknown) => listShapes(child, root, [...ancestors, schema]);
  const { properties = {}, required = [] } = schema as Partial<ObjectShape>;
  const constraints = [
    ...(typeof schema.$ref === 'string' ? [listChildShapes(resolveRef(root, schema.$ref))] : []),
    ...toSchemaList(schema.allOf).map(listChildShapes),
    ...[schema.anyOf, schema.oneOf]
      .filter(Boolean)
      .map((branches) => toSchemaList(branches).flatMap(listChildShapes)),
  ];
  return constraints.reduce(
    (shapes, alternatives) =>
      shapes.flatMap((shape) =>
        alternatives.map((other) => ({
          properties: Object.fromEntries(
            Object.entries({ ...shape.properties, ...other.properties }).map(([name, field]) => [
              name,
              { ...shape.properties[name], ...field },
            ]),
          ),
          required: [...new Set([...shape.required, ...other.required])],
        })),
      ),
    [{ properties, required }],
  );
}

function describeShape({ properties, required }: ObjectShape): string {
  const names = [...new Set([...Object.keys(properties), ...required])].map((name) => {
    const { const: constant, enum: members } = properties[name] ?? {};
    const value: unknown =
      constant ?? (Array.isArray(members) && members.length === 1 ? members[0] : undefined);
    if (value !== undefined) return `${name}: ${toJson(value)}`;
    return required.includes(name) ? name : `${name}?`;
  });
  return `{ ${names.join(', ')} }`;
}

/** Keeps local references valid when the root's keywords move or change. */
function relocateRefs(parameters: JsonSchema, original: JsonSchema): JsonSchema {
  let hasMovedRef = false;
  const rewriteRefs = (schema: JsonSchema) =>
    JSON.parse(JSON.stringify(schema), (key, value: unknown) => {
      if (key !== '$ref' || typeof value !== 'string') return value;
      if (!/^#($|\/(?!\$defs\/|definitions\/))/.test(value)) return value;
      hasMovedRef = true;
      return originalRootRef + value.slice(1);
    }) as JsonSchema;
  const rewritten = rewriteRefs(parameters);
  if (!hasMovedRef) return parameters;
  return {
    ...rewritten,
    $defs: { ...(rewritten.$defs as JsonSchema), originalRoot: rewriteRefs(original) },
  };
}

/** Whether the model passes the input as the `value` property, because it is not an object. */
export const isWrappedInput = (schema: JsonSchema) => !listShapes(schema, schema).length;

/**
 * Converts any JSON Schema to function parameters that providers accept: a plain object schema.
 * The result may accept more than `inputSchema`, which still validates each call.
 */
export function normalizeParameters(inputSchema: JsonSchema): JsonSchema {
  const schema = normalizeNode(inputSchema);
  const shapes = listShapes(schema, schema);
  if (!shapes.length) {
    const { $defs, definitions, ...value } = schema;
    return relocateRefs(
      {
        type: 'object',
        properties: { value },
        required: ['value'],
        ...(isRecord($defs) && { $defs }),
        ...(isRecord(definitions) && { definitions }),
      },
      schema,
    );
  }
  if (!rootKeywords.some((keyword) => keyword in schema))
    return { properties: {}, ...schema, type: 'object' };

  const parameters: JsonSchema = {
    ...Object.fromEntries(Object.entries(schema).filter(([key]) => !rootKeywords.includes(key))),
    type: 'object',
    properties: mergeProperties(shapes),
    required: shapes[0]?.required.filter((name) =>
      shapes.every(({ required }) => required.includes(name)),
    ),
  };
  if (shapes.length > 1)
    parameters.description =
      `${schema.description ?? ''} Give one of: ${shapes.map(describeShape).join(' or ')}.`.trim();
  return relocateRefs(parameters, schema);
}
