const isoDatePattern =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** Milliseconds since 1970, or NaN. A string must be ISO 8601, and is UTC unless it has an offset. */
export function parseTime(value: unknown): number {
  if (typeof value === 'number' || value instanceof Date) return Number(value);
  const [, day, time = '00:00', zone = 'Z'] = isoDatePattern.exec(String(value)) ?? [];
  // `Date.parse` would roll February 30 over into March.
  if (!day || new Date(day).getUTCDate() !== Number(day.slice(8))) return NaN;
  return Date.parse(`${day}T${time}${zone}`);
}

export const formatTimestamp = (time: number) =>
  new Date(time)
    .toISOString()
    .replace('T', ' ')
    .replace(/(\.000)?Z$/, '');
