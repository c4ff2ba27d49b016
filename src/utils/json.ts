import stringify from 'safe-stable-stringify';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

interface Stringify {
  (value: object, replacer?: null, indent?: number): string;
  (value: unknown, replacer?: (key: string, value: unknown) => unknown): string | undefined;
}

/** Like `JSON.stringify`, but does not throw on cycles or BigInts. */
export const toJson: Stringify = stringify.configure({ deterministic: false, maximumDepth: 100 });

/** Like `toJson`, with sorted keys, so that equal values give equal text. */
export const toStableJson: Stringify = stringify.configure({ maximumDepth: 100 });

export function toText(value: unknown): string {
  return typeof value === 'string' ? value : (toJson(value) ?? '');
}

/** Like `JSON.parse`, but returns `undefined` for invalid JSON. */
export function parseJson(text: string): unknown {
  // Rejects most non-JSON text by its prefix, because throwing is slow.
  if (!/^\s*(?:[[{"]|(?:true|false|null|-?\d[\d.eE+-]*)\s*$)/.test(text)) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Returns a deep copy of the JSON-serializable part of `value`. */
export function cloneJson<T>(value: T): T {
  return parseJson(toJson(value) ?? '') as T;
}
