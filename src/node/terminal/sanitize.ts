/** Matches control characters, line separators and bidirectional overrides. */
// eslint-disable-next-line no-control-regex
const unsafeCharacterPattern = /[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Replaces the characters that could control a terminal. Line feeds are preserved. */
export const sanitizeText = (text: string) =>
  text.replaceAll('\r\n', '\n').replaceAll('\t', '  ').replace(unsafeCharacterPattern, '\ufffd');

export const sanitizeLine = (text: string) => sanitizeText(text.replace(/\s*[\n\r\t]\s*/g, ' '));

/** Serializes `value` losslessly, escaping the characters that could control a terminal. */
export const toSanitizedJson = (value: unknown) =>
  JSON.stringify(value, null, 2).replace(
    unsafeCharacterPattern,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
