/** A string or number literal in a SQL condition. */
export interface SqlLiteral {
  /** The SQL between the previous literal's value and this one's, with any opening quote and `%`. */
  prefix: string;
  value: string | number;
  /** The column that the literal is compared with. */
  columnName?: string;
}

const comparisonPattern =
  /^[\s(]*(?:not\s+)?[^\s']+\s*(?:[<>=]|!=|(?:not\s+)?(?:i?like|in|between)\b)/i;
const literalPattern =
  /'(%?)((?:[^']|'')*?)(%?)'(?!')|"[^"]*"|(?<![\p{L}\d_.])(-?\d+(?:\.\d+)?)(?![\p{L}\d_.])/gu;
const keywordPattern = /^(?:and|or|not|in|i?like|between|date|timestamp|lower|upper)$/i;

/**
 * Splits a SQL condition at its literals, so that joining each `prefix` and `value`, then `suffix`,
 * restores it. Returns `undefined` for a value that does not start with a comparison.
 */
export function splitSqlLiterals(
  condition: unknown,
): { literals: SqlLiteral[]; suffix: string } | undefined {
  if (typeof condition !== 'string' || !comparisonPattern.test(condition)) return undefined;
  const literals: SqlLiteral[] = [];
  let offset = 0;
  for (const match of condition.matchAll(literalPattern)) {
    const [, leadingWildcard = '', text, , digits] = match;
    const source = text ?? digits;
    if (source === undefined) continue;
    const start = match.index + (text === undefined ? 0 : 1 + leadingWildcard.length);
    const prefix = condition.slice(offset, start);
    const columnName = prefix
      .match(/\p{L}[\p{L}\d_]*/gu)
      ?.findLast((word) => !keywordPattern.test(word));
    literals.push({
      prefix,
      value: text === undefined ? Number(digits) : text.replaceAll("''", "'"),
      columnName: columnName ?? literals.at(-1)?.columnName,
    });
    offset = start + source.length;
  }
  return { literals, suffix: condition.slice(offset) };
}

/** Escapes a value for use between the single quotes of a SQL string literal. */
export const escapeSqlText = (text: string) => text.replaceAll("'", "''");
