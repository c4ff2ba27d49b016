import { Validator } from '@cfworker/json-schema';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { JsonSchema } from '../conversation/types.js';
import { isRecord, cloneJson, toJson } from '../utils/json.js';

const parsePointer = (pointer: string) => pointer.split('/').slice(1).map(decodeURIComponent);

/** `excludedPaths` lists the properties, each as its path of keys, whose defaults are not applied. */
function applySchemaDefaults(
  { properties }: JsonSchema,
  value: unknown,
  excludedPaths: string[][] = [],
): unknown {
  if (!isRecord(properties) || !isRecord(value)) return value;
  const result = { ...value };
  for (const [name, field] of Object.entries(properties)) {
    if (!isRecord(field)) continue;
    const childPaths = excludedPaths.filter(([key]) => key === name).map((path) => path.slice(1));
    const usesDefault = result[name] === undefined && childPaths.every((path) => path.length);
    const fieldValue = usesDefault ? cloneJson(field.default) : result[name];
    if (fieldValue === undefined) delete result[name];
    else result[name] = applySchemaDefaults(field, fieldValue, childPaths);
  }
  return result;
}

/** Copies `schema`. The validator compiles patterns with the `u` flag, which rejects escapes such as `\_`. */
const toUnicodePatterns = (schema: JsonSchema) =>
  JSON.parse(toJson(schema), (key, value: unknown) =>
    key === 'pattern' && typeof value === 'string'
      ? value.replace(/\\(.)/g, (escape, character: string) =>
          /[ -#%-',\-:->@_`~]/.test(character)
            ? `\\x${character.charCodeAt(0).toString(16)}`
            : escape,
        )
      : value,
  ) as JsonSchema;

function compileSchema(schema: JsonSchema): Validator {
  // Only draft 4 conflicts with 2020-12: its exclusiveMinimum and exclusiveMaximum are booleans.
  const draft = String(schema.$schema).includes('draft-04') ? '4' : '2020-12';
  return new Validator(toUnicodePatterns(schema), draft, false);
}

function validateInput(
  validator: Validator,
  schema: JsonSchema,
  input: unknown,
): StandardSchemaV1.Result<unknown> {
  let value = applySchemaDefaults(schema, input);
  let { valid, errors } = validator.validate(cloneJson(value) ?? null);
  if (!valid) {
    // A default need not satisfy its own schema, as in { type: 'string', default: null }.
    const invalidPaths = errors.map(({ instanceLocation }) => parsePointer(instanceLocation));
    value = applySchemaDefaults(schema, input, invalidPaths);
    ({ valid, errors } = validator.validate(cloneJson(value) ?? null));
  }
  if (valid) return { value };

  // Errors with these keywords only report that a child has an error.
  const leafErrors = errors.filter(
    ({ keyword }) => !['properties', 'items', 'false', '$ref'].includes(keyword),
  );
  return {
    issues: (leafErrors.length ? leafErrors : errors).map(({ instanceLocation, error }) => ({
      path: parsePointer(instanceLocation),
      message: error,
    })),
  };
}

/**
 * Returns a function that applies the defaults of `schema` to its input and validates the result.
 * It compiles `schema` on first use, without `eval`, so it works under a strict CSP.
 */
export function createJsonValidator(schema: JsonSchema) {
  let validator: Validator | undefined;
  return (input: unknown) => {
    validator ??= compileSchema(schema);
    return validateInput(validator, schema, input);
  };
}
