import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import type { JsonSchema } from '../conversation/types.js';
import { AssistantError } from '../utils/errors.js';
import { isRecord } from '../utils/json.js';
import { libraryAdapters } from './library-adapters.js';

/** A Standard Schema (Zod, Valibot, ArkType) or plain JSON Schema. */
export type Schema<Value = unknown> = StandardSchemaV1<unknown, Value> | JsonSchema;

export type SchemaValidator = StandardSchemaV1.Props['validate'];

const maxReportedIssues = 10;

const isStandardSchema = (schema: Schema): schema is StandardSchemaV1 => '~standard' in schema;

/** Returns the JSON Schema of the input that `schema` accepts, before defaults and transforms. */
export async function toJsonSchema(schema: Schema): Promise<JsonSchema> {
  const { jsonSchema, vendor } = (schema['~standard'] ?? {}) as Partial<StandardJSONSchemaV1.Props>;
  const adapter = libraryAdapters.schema;
  if (!jsonSchema && adapter?.supports(schema)) return adapter.toJsonSchema(schema);
  if (!isStandardSchema(schema)) return schema;
  if (!jsonSchema) {
    throw new AssistantError(
      'bad-tool',
      `This ${vendor} schema cannot be converted to JSON Schema. Upgrade the library, or pass plain JSON Schema.`,
    );
  }
  const inputSchema = {
    ...jsonSchema.input({ target: 'draft-2020-12', libraryOptions: { unrepresentable: 'any' } }),
  };
  delete inputSchema.$schema;
  return inputSchema;
}

/** Returns a reusable validator for any kind of schema. */
export async function createValidator(schema: Schema): Promise<SchemaValidator> {
  if (isStandardSchema(schema)) return (value) => schema['~standard'].validate(value);
  const adapter = libraryAdapters.schema;
  if (adapter?.supports(schema)) return (value) => adapter.validate(schema, value);
  return (await import('./json-schema.js')).createJsonValidator(schema);
}

function formatIssue({ path = [], message }: StandardSchemaV1.Issue): string {
  const field = path.map((part) => String(typeof part === 'object' ? part.key : part)).join('.');
  return field ? `${field}: ${message}` : message;
}

export function createValidationError(issues: readonly StandardSchemaV1.Issue[]): AssistantError {
  const message = issues.slice(0, maxReportedIssues).map(formatIssue).join('; ');
  return new AssistantError('bad-arguments', message);
}

/** Resolves to the parsed `value`. Rejects with code `bad-arguments`, naming each invalid field. */
export async function parseWithValidator(
  validate: SchemaValidator,
  value: unknown,
): Promise<unknown> {
  const result = await validate(value);
  if (!result.issues) return result.value;

  // Models write null for an optional field that they mean to omit.
  if (isRecord(value) && Object.values(value).includes(null)) {
    const nonNullEntries = Object.entries(value).filter(([, field]) => field !== null);
    const nonNullResult = await validate(Object.fromEntries(nonNullEntries));
    if (!nonNullResult.issues) return nonNullResult.value;
  }
  throw createValidationError(result.issues);
}

/** Like `parseWithValidator`, for a schema that is used once. */
export async function parseWithSchema<Value>(
  schema: Schema<Value>,
  value: unknown,
): Promise<Value> {
  return (await parseWithValidator(await createValidator(schema), value)) as Value;
}

/** Creates a Standard Schema that converts to `schema` and validates with `validate`. */
export function createStandardSchema(
  schema: JsonSchema,
  validate: SchemaValidator,
): StandardSchemaV1 & StandardJSONSchemaV1 {
  const jsonSchema = { input: () => schema, output: () => schema };
  return { '~standard': { version: 1, vendor: 'assistant-shell', validate, jsonSchema } };
}
