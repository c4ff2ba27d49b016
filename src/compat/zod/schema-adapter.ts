import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { SchemaAdapter } from '../../tools/library-adapters.js';

interface ZodParser {
  safeParseAsync(
    value: unknown,
  ): Promise<{ data?: unknown; error?: StandardSchemaV1.FailureResult }>;
}

/** Zod implements Standard Schema from version 3.24, and Standard JSON Schema from version 4.2. */
export const zodSchemaAdapter: SchemaAdapter = {
  supports: (schema) => '_def' in schema || '_zod' in schema,
  toJsonSchema: async (schema) => (await import('./to-json-schema.js')).zodToJsonSchema(schema),
  async validate(schema, value) {
    const { data, error } = await (schema as ZodParser).safeParseAsync(value);
    return error ?? { value: data };
  },
};
