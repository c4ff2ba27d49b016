// A wall-clock time is stored as the milliseconds since 1970 at which a UTC clock shows that time.
export const dayMs = 86_400_000;

// Memoized by time zone, because constructing a formatter is far slower than using one.
const formatters = new Map<string, Intl.DateTimeFormat>();

function formatOffset(instant: number, timeZone: string): string {
  const formatter =
    formatters.get(timeZone) ??
    new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  formatters.set(timeZone, formatter);
  return formatter.format(instant);
}

/** `timeZone` is an IANA name or a fixed offset such as `GMT-04:00`. */
function getOffsetMs(instant: number, timeZone = 'UTC'): number {
  if (timeZone === 'UTC') return 0;
  const offsetText = /^GMT[+-]\d\d:/.test(timeZone) ? timeZone : formatOffset(instant, timeZone);
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /GMT([+-])(\d+):(\d+)(?::(\d+))?/.exec(offsetText) ?? [];
  return (sign === '-' ? -1000 : 1000) * (+hours * 3600 + +minutes * 60 + +seconds);
}

export const toWallClock = (instant: number, timeZone?: string) =>
  instant + getOffsetMs(instant, timeZone);

/** As in Temporal, a repeated time is its first occurrence and a skipped time moves forward. */
export function toInstant(wallClock: number, timeZone?: string): number {
  const before = wallClock - getOffsetMs(wallClock - dayMs, timeZone);
  if (toWallClock(before, timeZone) === wallClock) return before;
  const after = wallClock - getOffsetMs(wallClock + dayMs, timeZone);
  return toWallClock(after, timeZone) === wallClock ? after : before;
}

export const getUserTimeZone = () => new Intl.DateTimeFormat().resolvedOptions().timeZone;
