import {
  createStandardSchema,
  createValidator,
  toJsonSchema,
  type Schema,
} from '../tools/schema.js';

/** Creates a schema that validates like `schema` but applies no defaults or transforms. */
export async function createValidationOnlySchema(schema: Schema): Promise<Schema> {
  const validate = await createValidator(schema);
  return createStandardSchema(await toJsonSchema(schema), async (value) => {
    const { issues } = await validate(value);
    return issues ? { issues } : { value };
  });
}
