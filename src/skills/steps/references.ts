import { AssistantError } from '../../utils/errors.js';
import { isRecord, toText } from '../../utils/json.js';
import { parseIfJson } from '../action.js';
import { escapeSqlText } from './sql-literals.js';

const referencePattern = /\{\{\s*((?:inputs|steps)\.[^{}]+?)\s*(\|\s*sql\s*)?\}\}/g;
const wholeReferencePattern = new RegExp(`^${referencePattern.source}$`);

/** Returns the path if `value` consists of exactly one reference with no filter. */
export function getReferencePath(value: unknown): string | undefined {
  const [, path, sqlFilter] =
    (typeof value === 'string' && wholeReferencePattern.exec(value)) || [];
  return sqlFilter ? undefined : path;
}

/** Returns the path of every reference in `value`, recursively. */
export function listReferencePaths(value: unknown): string[] {
  if (typeof value === 'string')
    return Array.from(value.matchAll(referencePattern), ([, path = '']) => path);
  return typeof value === 'object' && value ? Object.values(value).flatMap(listReferencePaths) : [];
}

/** Reads own properties only, so that a path cannot reach a prototype. */
function resolvePath(path: string, root: unknown): unknown {
  return path.split('.').reduce((parent, key) => {
    // A string is parsed as JSON only if the path continues into it, so "1.10" stays a string.
    const value = parseIfJson(parent);
    if (typeof value === 'object' && value && Object.hasOwn(value, key))
      return (value as Record<string, unknown>)[key];
    throw new AssistantError(
      'bad-skill',
      `Cannot resolve {{${path}}}: there is no "${key}" in ${toText(value).slice(0, 200)}.`,
    );
  }, root);
}

/**
 * Replaces references with values from `root`. A whole-value reference keeps its type; an embedded
 * one is stringified.
 */
export function resolveReferences(value: unknown, root: unknown): unknown {
  const path = getReferencePath(value);
  if (path) return resolvePath(path, root);
  if (typeof value === 'string')
    return value.replace(referencePattern, (_, innerPath: string, sqlFilter?: string) => {
      const text = toText(resolvePath(innerPath, root));
      return sqlFilter ? escapeSqlText(text) : text;
    });
  if (Array.isArray(value)) return value.map((item) => resolveReferences(item, root));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .map(([key, item]) => [key, resolveReferences(item, root)])
      // Omits the optional inputs that have no value.
      .filter(([, item]) => item !== undefined),
  );
}
