import { downloadText } from '../internal/download.js';
import type { Translate } from '../internal/localize.js';
import { toCsv } from './csv.js';
import { extractPlainText } from '../markdown/plain-text.js';
import type labels from './message-text.labels.js';

type LabelKey = keyof typeof labels;

const statusDurationMs = 2000;

/** Runs the action of `button`: Copy in a code block, or Download in a table. */
export function runBlockAction(button: HTMLButtonElement, t: Translate<LabelKey>): void {
  const block = button.closest('.code, .table')!;
  if (button.dataset.action === 'copy') void copyCode(block.querySelector('code')!, button, t);
  else downloadText('table.csv', toCsv(readTableRows(block)), 'text/csv');
}

async function copyCode(code: Element, button: HTMLButtonElement, t: Translate<LabelKey>) {
  const label = button.lastElementChild!;
  const setLabel = (key: LabelKey) => (label.firstChild!.nodeValue = t(key));
  label.ariaLive = 'polite';
  try {
    // A trailing newline would execute a command as soon as it is pasted into a terminal.
    await navigator.clipboard.writeText(code.textContent.replace(/\n+$/, ''));
    setLabel('markdownCopied');
  } catch {
    setLabel('markdownCopyFailed');
  }
  setTimeout(() => {
    label.ariaLive = null;
    setLabel('markdownCopy');
  }, statusDurationMs);
}

/** Returns the cell texts of a table block. A `rowspan` repeats its text, and a `colspan` adds empty cells. */
function readTableRows(block: Element): string[][] {
  const tables = block.querySelectorAll<HTMLTableElement>(':scope > .scroller > table');
  // Each table after the first repeats the header row.
  const rowElements = [...tables].flatMap((table, index) => [...table.rows].slice(index ? 1 : 0));
  const rows = rowElements.map((): string[] => []);
  rowElements.forEach(({ cells }, rowIndex) => {
    let columnIndex = 0;
    for (const cell of cells) {
      while (rows[rowIndex]![columnIndex] !== undefined) columnIndex++;
      const text = extractPlainText(cell);
      for (const row of rows.slice(rowIndex, rowIndex + (cell.rowSpan || 1))) {
        for (let offset = 0; offset < cell.colSpan; offset++)
          row[columnIndex + offset] = offset ? '' : text;
      }
    }
  });
  return rows;
}
