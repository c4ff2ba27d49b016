import type { JsonSchema } from '../conversation/types.js';
import { isRecord } from '../utils/json.js';
import { toJsonSchema, type Schema } from './schema.js';

/** Whether a provider may reject a nested schema. A false positive only loads the normalizer. */
const hasUnportableNode = (node: unknown): boolean =>
  Array.isArray(node)
    ? node.some(hasUnportableNode)
    : isRecord(node) &&
      (node.default === null ||
        '$schema' in node ||
        ([node.type].flat().includes('array') && !isRecord(node.items)) ||
        Object.values(node.properties ?? {}).some((field) => !isRecord(field)) ||
        Object.values(node).some(hasUnportableNode));

/** Converts `inputSchema` to function parameters that every provider accepts. */
export async function toParameters(inputSchema: Schema): Promise<JsonSchema> {
  const schema = await toJsonSchema(inputSchema);
  const isPortable =
    schema.type === 'object' &&
    schema.properties &&
    !Object.keys(schema).some((keyword) => /Of$|^(\$ref|not|enum|const)$/.test(keyword)) &&
    !hasUnportableNode(schema);
  return isPortable
    ? schema
    : (await import('./normalize-parameters.js')).normalizeParameters(schema);
}
