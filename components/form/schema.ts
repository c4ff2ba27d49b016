import { isRecord } from '../../src/utils/json.js';

/** The JSON Schema keywords that affect a form. The source of the interrupt validates the answer. */
export interface FieldSchema {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: unknown;
  examples?: unknown[];
  format?: string;
  readOnly?: boolean;
  writeOnly?: boolean;
  const?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  maxItems?: number;
  items?: FieldSchema | boolean;
  prefixItems?: FieldSchema[];
  properties?: Record<string, FieldSchema | boolean>;
  required?: string[];
  anyOf?: FieldSchema[];
  oneOf?: FieldSchema[];
  allOf?: FieldSchema[];
  $ref?: string;
}

const maxReferenceDepth = 8;

export function getJsonType(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'array' : typeof value;
}

function resolveSchemaReference(root: FieldSchema, reference: string): unknown {
  if (!/^#(\/|$)/.test(reference)) return undefined;
  const keys = reference.split('/').slice(1);
  return keys.reduce<unknown>(
    (node, key) => (node as Record<string, unknown>)?.[key.replace(/~1/g, '/').replace(/~0/g, '~')],
    root,
  );
}

const mergeSchemas = (base: FieldSchema, override: FieldSchema): FieldSchema => ({
  ...base,
  ...override,
  ...(base.properties && { properties: { ...base.properties, ...override.properties } }),
  required: [base.required ?? [], override.required ?? []].flat(),
});

/** Flattens `$ref`, `allOf`, `anyOf`, `oneOf` and type arrays into a list of alternative schemas. */
export function expandVariants(schema: unknown, root: FieldSchema, depth = 0): FieldSchema[] {
  if (!isRecord(schema) || depth > maxReferenceDepth) return [{}];
  const { $ref, allOf = [], anyOf, oneOf, ...ownKeywords } = schema as FieldSchema;
  const expandPart = (part: unknown) => expandVariants(part, root, depth + 1);
  const parts = [
    ...($ref ? [expandPart(resolveSchemaReference(root, $ref))] : []),
    ...allOf.map(expandPart),
    ...[anyOf, oneOf].flatMap((union) => (union?.length ? [union.flatMap(expandPart)] : [])),
  ];
  const ownVariants = Array.isArray(ownKeywords.type)
    ? ownKeywords.type.map((type) => ({ ...ownKeywords, type }))
    : [ownKeywords];
  // A variant's keywords, such as `title`, override those of the enclosing schema.
  return parts.reduce<FieldSchema[]>(
    (variants, part) =>
      variants.flatMap((variant) => part.map((alternative) => mergeSchemas(variant, alternative))),
    ownVariants,
  );
}

/** Returns the JSON type that `variant` declares or implies, if any. */
export function getSchemaType(variant: FieldSchema): string | undefined {
  if (variant.type) return variant.type === 'integer' ? 'number' : String(variant.type);
  if ('const' in variant) return getJsonType(variant.const);
  if (variant.properties) return 'object';
  return variant.items ? 'array' : undefined;
}

export const getAllowedValues = (variant: FieldSchema): unknown[] | undefined =>
  'const' in variant ? [variant.const] : variant.enum;

/** Returns the properties with exactly one allowed value, which identify a variant of a union. */
export const getDiscriminators = ({ properties = {} }: FieldSchema): [string, unknown][] =>
  Object.entries(properties).flatMap(([key, property]) => {
    const allowedValues = isRecord(property) ? getAllowedValues(property) : undefined;
    return allowedValues?.length === 1 ? [[key, allowedValues[0]] as [string, unknown]] : [];
  });

/** Whether `value` has the type, discriminators and required properties of `variant`. */
export function matchesVariant(variant: FieldSchema, value: unknown): boolean {
  if (getAllowedValues(variant)) return Boolean(getAllowedValues(variant)?.includes(value));
  if (getSchemaType(variant) !== getJsonType(value)) return false;
  return (
    !isRecord(value) ||
    (getDiscriminators(variant).every(([key, discriminator]) => value[key] === discriminator) &&
      (variant.required ?? []).every((key) => key in value))
  );
}
