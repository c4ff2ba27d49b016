/** Names an empty heading by its position, and numbers a repeated one. SQL ignores letter case. */
export function makeFieldNames(headings: string[]): string[] {
  // As a key, this name would set the prototype of the properties.
  const usedNames = new Set(['__proto__']);
  const nextSuffixes = new Map<string, number>();
  return headings.map((heading, index) => {
    const base = heading.replace(/\s+/g, ' ').trim() || `field_${index + 1}`;
    let [name, suffix] = [base, nextSuffixes.get(base) ?? 2];
    while (usedNames.has(name.toLowerCase())) name = `${base}_${suffix++}`;
    nextSuffixes.set(base, suffix);
    usedNames.add(name.toLowerCase());
    return name;
  });
}
