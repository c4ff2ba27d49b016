import type { JsonSchema } from '../conversation/types.js';
import { isRecord } from '../utils/json.js';

/** Returns the object schemas in the value of a list keyword, such as `anyOf`. */
export const toSchemaList = (value: unknown): JsonSchema[] =>
  Array.isArray(value) ? value.filter(isRecord) : [];
