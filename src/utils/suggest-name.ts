import { closest, distance } from 'fastest-levenshtein';

/** Returns a sentence that suggests the closest of `names` to `unknownName`, or `''` if `names` is empty. */
export function suggestName(unknownName: string, names: readonly string[]): string {
  if (!names.length) return '';
  const lowerCaseNames = names.map((name) => name.toLowerCase());
  const query = unknownName.slice(0, 200).toLowerCase();
  const closestName = names[lowerCaseNames.indexOf(closest(query, lowerCaseNames))] ?? '';
  const isClose = distance(query, closestName.toLowerCase()) <= Math.max(2, query.length / 2);
  return isClose ? ` Did you mean "${closestName}"?` : ` The nearest name is "${closestName}".`;
}
