import measure from 'fast-string-truncated-width';
import colors from 'picocolors';
import { sanitizeLine } from './sanitize.js';

export interface Column {
  title: string;
  /** The width to which the column may be truncated. If omitted, it is never truncated. */
  minWidth?: number;
  alignRight?: boolean;
}

/** Truncates or pads `text` to exactly `width` terminal cells. */
export function fitToWidth(text: string, width: number, alignRight = false): string {
  const { index, truncated } = measure(text, { limit: width });
  let visibleText = text;
  if (truncated) {
    // The library's own ellipsis can overshoot by a cell after a dash or a curly quote.
    const characters = [...text.slice(0, index)];
    while (characters.length && measure(characters.join('')).width >= width) characters.pop();
    visibleText = `${characters.join('')}…`;
  }
  const padding = ' '.repeat(Math.max(0, width - measure(visibleText).width));
  return alignRight ? padding + visibleText : visibleText + padding;
}

const columnGap = '  ';

/** Computes the column widths for `rows`, and returns a function that formats one sanitized row. */
export function createRowFormatter(columns: Column[], rows: string[][], maxWidth: number) {
  const widths = columns.map(({ title }, index) =>
    rows.reduce(
      (widest, row) =>
        Math.max(widest, measure(sanitizeLine(row[index] ?? ''), { limit: maxWidth }).width),
      title.length,
    ),
  );
  // The column that is widest relative to its `minWidth` shrinks first.
  const getShrinkRatio = (index: number) =>
    (widths[index] ?? 0) / (columns[index]?.minWidth ?? Infinity);
  let excessWidth =
    widths.reduce((sum, width) => sum + width + columnGap.length, -columnGap.length) - maxWidth;
  for (; excessWidth > 0; excessWidth--) {
    const index = widths.reduce(
      (best, _, next) => (getShrinkRatio(next) > getShrinkRatio(best) ? next : best),
      0,
    );
    if (getShrinkRatio(index) <= 1) break;
    widths[index] = (widths[index] ?? 1) - 1;
  }
  return (row: string[]) =>
    columns
      .map(({ alignRight }, index) =>
        fitToWidth(sanitizeLine(row[index] ?? ''), widths[index] ?? 0, alignRight),
      )
      .join(columnGap);
}

/** Formats a table for stdout. The default `maxWidth` is 160 if stdout is not a terminal. */
export function formatTable(
  columns: Column[],
  rows: string[][],
  maxWidth = process.stdout.columns || 160,
) {
  const formatRow = createRowFormatter(columns, rows, maxWidth);
  const header = formatRow(columns.map(({ title }) => title)).trimEnd();
  return [colors.bold(header), ...rows.map((row) => formatRow(row).trimEnd())].join('\n');
}
