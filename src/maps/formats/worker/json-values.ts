const toHex = (bytes: Uint8Array) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');

/** Converts the values of binary formats that JSON lacks. An integer above 2^53 becomes text. */
export function toJsonValue(value: unknown): unknown {
  if (typeof value === 'bigint')
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (typeof value !== 'object' || !value || value instanceof Date) return value ?? null;
  if (value instanceof Uint8Array) return toHex(value);
  return Array.isArray(value) ? value.map(toJsonValue) : toJsonProperties(value);
}

export const toJsonProperties = (row: object): Record<string, unknown> =>
  Object.fromEntries(Object.entries(row).map(([name, value]) => [name, toJsonValue(value)]));
