import { isRecord, toStableJson } from '../utils/json.js';
import { coerceArguments } from './coerce-arguments.js';
import { isWrappedInput } from './normalize-parameters.js';
import { toJsonSchema, type Schema } from './schema.js';

/** Returns a lossless repair of an `input` that `inputSchema` rejected, or throws `validationError`. */
export async function repairInput(
  inputSchema: Schema,
  input: unknown,
  validationError: unknown,
): Promise<unknown> {
  let repaired: unknown;
  try {
    const schema = await toJsonSchema(inputSchema);
    const isWrapped = isRecord(input) && 'value' in input && isWrappedInput(schema);
    repaired = coerceArguments(schema, isWrapped ? input.value : input);
  } catch {
    // The schema has no usable JSON Schema form, so the original error is rethrown.
    throw validationError;
  }
  if (toStableJson([repaired]) === toStableJson([input])) throw validationError;
  return repaired;
}
