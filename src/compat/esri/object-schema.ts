import type { StandardSchemaV1 } from '@standard-schema/spec';
import { AssistantError } from '../../utils/errors.js';
import type { JsonSchema } from '../../conversation/types.js';
import { isRecord, cloneJson } from '../../utils/json.js';
import { createJsonValidator } from '../../tools/json-schema.js';
import { createValidationError, createStandardSchema } from '../../tools/schema.js';

type Scalars = { string: string; number: number; boolean: boolean };

/** A field is optional unless `required` is true. */
export type Field = { description?: string; required?: boolean } & (
  | { type: 'string'; enum?: readonly string[] }
  | { type: 'number' | 'boolean' }
  | { type: 'array'; itemType: keyof Scalars | Field }
  | { type: 'object'; fields: Fields }
);

export type Fields = { readonly [name: string]: Field };

type InferValue<Definition> = Definition extends keyof Scalars
  ? Scalars[Definition]
  : Definition extends { enum: readonly (infer Choice)[] }
    ? Choice
    : Definition extends { itemType: infer Item }
      ? InferValue<Item>[]
      : Definition extends { fields: infer Inner }
        ? InferValues<Inner>
        : Definition extends { type: infer Type extends keyof Scalars }
          ? Scalars[Type]
          : never;

export type InferValues<Definition> = {
  -readonly [
    Name in keyof Definition as Definition[Name] extends { required: true } ? Name : never
  ]: InferValue<Definition[Name]>;
} & { -readonly [Name in keyof Definition]?: InferValue<Definition[Name]> };

/** A JSON Schema that is also a Standard Schema, with Zod's `parse` and `safeParse` methods. */
export interface ObjectSchema<Value> extends StandardSchemaV1<unknown, Value> {
  parse(value: unknown): Value;
  safeParse(value: unknown): { success: true; data: Value } | { success: false; error: Error };
}

const fieldTypes = ['string', 'number', 'integer', 'boolean', 'array', 'object'];

function fieldToJsonSchema(definition: unknown, path: string): JsonSchema {
  const field = isRecord(definition) ? definition : { type: definition };
  const { type, description, itemType, fields } = field;
  if (!fieldTypes.includes(type as string)) {
    throw new AssistantError(
      'bad-tool',
      `createSchema: "${path}" has the type "${String(type)}". Use one of: ${fieldTypes.join(', ')}.`,
    );
  }
  if (type === 'array')
    return { type, description, items: fieldToJsonSchema(itemType, `${path}.itemType`) };
  if (type === 'object') return { ...fieldsToJsonSchema(fields ?? {}, `${path}.`), description };
  return { type, description, enum: field.enum };
}

function fieldsToJsonSchema(fields: object, prefix = ''): JsonSchema {
  const entries = Object.entries(fields);
  const properties = entries.map(([name, field]) => [
    name,
    fieldToJsonSchema(field, prefix + name),
  ]);
  const required = entries.filter(([, field]) => field.required).map(([name]) => name);
  return { type: 'object', properties: Object.fromEntries(properties), required };
}

export function createObjectSchema(definition: object): ObjectSchema<unknown> {
  const isJsonSchema = 'type' in definition && definition.type === 'object';
  const jsonSchema: JsonSchema = cloneJson(
    isJsonSchema ? definition : fieldsToJsonSchema(definition),
  );
  const validate = createJsonValidator(jsonSchema);

  const safeParse: ObjectSchema<unknown>['safeParse'] = (value) => {
    const result = validate(value);
    return result.issues
      ? { success: false, error: createValidationError(result.issues) }
      : { success: true, data: result.value };
  };
  const parse = (value: unknown) => {
    const result = safeParse(value);
    if (result.success) return result.data;
    throw result.error;
  };

  // Not enumerable, so that LangChain and `JSON.stringify` see only the JSON Schema.
  return Object.defineProperties(cloneJson(jsonSchema) as unknown as ObjectSchema<unknown>, {
    '~standard': { value: createStandardSchema(jsonSchema, validate)['~standard'] },
    parse: { value: parse },
    safeParse: { value: safeParse },
  });
}
