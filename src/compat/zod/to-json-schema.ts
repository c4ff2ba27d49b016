import type { JsonSchema } from '../../conversation/types.js';
import { cloneJson } from '../../utils/json.js';

/** A definition's fields depend on the schema type and the Zod version, and Zod is not a dependency. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Definition = Record<string, any>;

/** A schema of Zod 3 (`_def`), or of a Zod 4 release without Standard JSON Schema (`_zod`). */
interface ZodSchema {
  _def?: Definition;
  _zod?: { def: Definition; bag: Definition; optin?: string };
  description?: string;
  isOptional?(): boolean;
}

const maxDepth = 24;

type Convert = (schema: ZodSchema) => JsonSchema;

const jsonSchemaFormats: Record<string, string> = {
  email: 'email',
  url: 'uri',
  uuid: 'uuid',
  datetime: 'date-time',
  date: 'date',
};

/** Returns a schema's checks in the format of Zod 4's `_zod.bag`. */
function getConstraints({ _zod, _def = {} }: ZodSchema): Definition {
  if (_zod) return { ..._zod.bag, pattern: [...(_zod.bag.patterns ?? [])].at(-1) };
  const constraints: Definition = {
    minimum: (_def.exactLength ?? _def.minLength)?.value,
    maximum: (_def.exactLength ?? _def.maxLength)?.value,
  };
  for (const { kind, value, inclusive = true, regex } of _def.checks ?? []) {
    if (kind === 'min') constraints[inclusive ? 'minimum' : 'exclusiveMinimum'] = value;
    else if (kind === 'max') constraints[inclusive ? 'maximum' : 'exclusiveMaximum'] = value;
    else if (kind === 'length') constraints.minimum = constraints.maximum = value;
    else if (kind === 'multipleOf') constraints.multipleOf = value;
    else if (kind === 'regex') constraints.pattern = regex;
    else if (kind === 'int' || kind in jsonSchemaFormats) constraints.format = kind;
  }
  return constraints;
}

function createEnumSchema(values: unknown[]): JsonSchema {
  const types = new Set(values.map((value) => (value === null ? 'null' : typeof value)));
  return { type: types.size === 1 ? [...types][0] : undefined, enum: values };
}

/** A TypeScript enum of numbers also maps each number back to its name. */
const getEnumValues = (entries: Definition) =>
  Object.values(entries).filter((value) => typeof entries[value] !== 'number');

function convertObject(definition: Definition, convert: Convert): JsonSchema {
  const { shape, unknownKeys, catchall } = definition;
  const fields = Object.entries<ZodSchema>(typeof shape === 'function' ? shape() : shape);
  const isOptional = (field: ZodSchema) => (field._zod ? field._zod.optin : field.isOptional?.());
  const isStrict = unknownKeys === 'strict' || catchall?._zod?.def.type === 'never';
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(([name, field]) => [name, convert(field)])),
    required: fields.filter(([, field]) => !isOptional(field)).map(([name]) => name),
    additionalProperties: isStrict ? false : undefined,
  };
}

function convertByType(schema: ZodSchema, convert: Convert): JsonSchema {
  const definition = schema._zod?.def ?? schema._def ?? {};
  const kind: string = definition.typeName?.slice(3).toLowerCase() ?? definition.type;
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf, format, pattern } =
    getConstraints(schema);

  switch (kind) {
    case 'string':
      return {
        type: kind,
        minLength: minimum,
        maxLength: maximum,
        format: jsonSchemaFormats[format],
        // A JSON Schema pattern cannot have flags.
        pattern: format in jsonSchemaFormats || pattern?.ignoreCase ? undefined : pattern?.source,
      };
    case 'number': {
      const type = format?.includes('int') ? 'integer' : kind;
      return { type, minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf };
    }
    case 'boolean':
    case 'null':
      return { type: kind };
    case 'literal':
      return createEnumSchema(definition.values ?? [definition.value]);
    case 'enum':
    case 'nativeenum':
      return createEnumSchema(getEnumValues(definition.entries ?? definition.values));
    case 'array': {
      const items = convert(definition.element ?? definition.type);
      return { type: kind, items, minItems: minimum, maxItems: maximum };
    }
    case 'tuple': {
      const { items, rest } = definition;
      const restKeywords = rest ? { items: convert(rest) } : { maxItems: items.length };
      return { type: 'array', prefixItems: items.map(convert), ...restKeywords };
    }
    case 'object':
      return convertObject(definition, convert);
    case 'record':
      return { type: 'object', additionalProperties: convert(definition.valueType) };
    case 'union':
    case 'discriminatedunion':
      return { anyOf: definition.options.map(convert) };
    case 'intersection':
      return { allOf: [definition.left, definition.right].map(convert) };
    case 'nullable':
      return { anyOf: [convert(definition.innerType), { type: 'null' }] };
    case 'default':
    case 'prefault': {
      const value = schema._zod ? definition.defaultValue : definition.defaultValue();
      return { ...convert(definition.innerType), default: value };
    }
    case 'lazy':
      return convert(definition.getter());
    case 'branded':
      return convert(definition.type);
    default: {
      // A wrapper accepts the input of its inner schema. A non-JSON type is unconstrained.
      const isPreprocess = definition.in?._zod?.def.type === 'transform';
      const inner = isPreprocess
        ? definition.out
        : (definition.innerType ?? definition.schema ?? definition.in);
      return inner ? convert(inner) : {};
    }
  }
}

/** Converts the input type of `root`. Recursive references are unconstrained; Zod still validates them. */
export function zodToJsonSchema(root: ZodSchema): JsonSchema {
  const ancestors = new Set<ZodSchema>();
  const convert: Convert = (schema) => {
    // `z.lazy` may return a new schema on each call, so a cycle check alone would not terminate.
    if (ancestors.has(schema) || ancestors.size > maxDepth) return {};
    ancestors.add(schema);
    const shape = convertByType(schema, convert);
    ancestors.delete(schema);
    return { ...shape, description: schema.description ?? shape.description };
  };
  return cloneJson(convert(root));
}
