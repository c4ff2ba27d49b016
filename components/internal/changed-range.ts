/** Returns the items of `before` and `after` that lie between their common prefix and common suffix. */
export function getChangedRange<T>(before: readonly T[], after: readonly T[]) {
  const minLength = Math.min(before.length, after.length);
  let prefixLength = 0;
  let suffixLength = 0;
  while (prefixLength < minLength && before[prefixLength] === after[prefixLength]) prefixLength++;
  while (
    prefixLength + suffixLength < minLength &&
    before.at(-1 - suffixLength) === after.at(-1 - suffixLength)
  )
    suffixLength++;
  return {
    removed: before.slice(prefixLength, before.length - suffixLength),
    added: after.slice(prefixLength, after.length - suffixLength),
  };
}
