import type { DateReadings } from './dates.js';
import { toWallClock } from './time-zone.js';

const maxSamples = 200;
/** One zone for each common set of daylight saving rules, by its standard offset in minutes. */
const zonesByOffset: Record<number, string> = {
  [-540]: 'America/Anchorage',
  [-480]: 'America/Los_Angeles',
  [-420]: 'America/Denver',
  [-360]: 'America/Chicago',
  [-300]: 'America/New_York',
  [-240]: 'America/Halifax',
  0: 'Europe/London',
  60: 'Europe/Berlin',
  120: 'Europe/Athens',
  570: 'Australia/Adelaide',
  600: 'Australia/Sydney',
  720: 'Pacific/Auckland',
};

/** Infers a field's time zone from the UTC offsets of its values, so that each stays on its written day. */
export class OffsetProfile {
  readonly #instantsByOffset = new Map<number, number[]>();
  #hasValueWithoutOffset = false;

  add({ hasOffset, offsetMinutes = 0, 'day-first': instant }: DateReadings): void {
    this.#hasValueWithoutOffset ||= !hasOffset;
    if (this.#hasValueWithoutOffset) return;
    const instants = this.#instantsByOffset.get(offsetMinutes) ?? [];
    if (!instants.length) this.#instantsByOffset.set(offsetMinutes, instants);
    if (instants.length < maxSamples && !Number.isNaN(instant)) instants.push(instant);
  }

  /** Undefined for UTC, if a value has no offset, and if no single zone explains the offsets. */
  inferTimeZone(): string | undefined {
    if (this.#hasValueWithoutOffset) return undefined;
    const offsets = [...this.#instantsByOffset.keys()];
    const standardOffset = Math.min(...offsets);
    if (offsets.length === 1) {
      const clock = new Date(Math.abs(standardOffset) * 60_000).toISOString().slice(11, 16);
      return standardOffset ? `GMT${standardOffset < 0 ? '-' : '+'}${clock}` : undefined;
    }
    const timeZone = zonesByOffset[standardOffset];
    const isConsistent = ([offset, instants]: [number, number[]]) =>
      instants.every((instant) => toWallClock(instant, timeZone) - instant === offset * 60_000);
    return timeZone && [...this.#instantsByOffset].every(isConsistent) ? timeZone : undefined;
  }
}
