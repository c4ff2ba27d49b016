/** Truncates `text` to `maxChars`, and appends a notice so that a model does not treat it as complete. */
export function truncateText(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const prefix = text.slice(0, maxChars).replace(/[\ud800-\udbff]$/, '');
  return `${prefix}\n[Shortened: ${text.length - prefix.length} of ${text.length} characters are left out. Do not count or total from this part.]`;
}

/** Formats `count` with an English noun: `1 skill`, `2 skills`. */
export const formatCount = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
