import { AssistantError } from '../../utils/errors.js';
import type { ParseOptions } from './types.js';

function isEncodingLabel(value: unknown): boolean {
  try {
    return Boolean(new TextDecoder(value as string));
  } catch {
    return false;
  }
}

const rules: Record<keyof ParseOptions, [expected: string, isValid: (value: unknown) => boolean]> =
  {
    crs: ['a string such as "EPSG:27700"', (value) => typeof value === 'string' && value !== ''],
    encoding: ['a TextDecoder label', isEncodingLabel],
    decimalSeparator: ['"." or ","', (value) => value === '.' || value === ','],
    dateOrder: [
      '"day-first" or "month-first"',
      (value) => value === 'day-first' || value === 'month-first',
    ],
    headerRow: ['an integer from 0', (value) => Number.isInteger(value) && (value as number) >= 0],
    geometryColumns: [
      'an array of at most 2 column names',
      (value) =>
        Array.isArray(value) &&
        value.length <= 2 &&
        value.every((name) => typeof name === 'string'),
    ],
  };

/** Returns only the parse options, which can be sent to a worker. Throws with `bad-settings`. */
export function validateParseOptions(options: ParseOptions): ParseOptions {
  const entries = Object.entries(rules).map(([name, [expected, isValid]]) => {
    const value = options[name as keyof ParseOptions];
    if (value !== undefined && !isValid(value))
      throw new AssistantError(
        'bad-settings',
        `The option ${name} must be ${expected}, not ${JSON.stringify(value)}.`,
      );
    return [name, Array.isArray(value) ? [...value] : value];
  });
  return Object.fromEntries(entries);
}
