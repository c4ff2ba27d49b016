import { wrapAnsi } from 'fast-wrap-ansi';
import colors from 'picocolors';
import { formatCount } from '../../utils/text.js';
import { sanitizeLine } from '../../node/terminal/sanitize.js';
import { skillColumns } from '../terminal/skill-text.js';
import { fitToWidth, createRowFormatter } from '../../node/terminal/table.js';

export interface TerminalSize {
  columns: number;
  rows: number;
}

/** Excludes the last column, because writing to it makes some terminals wrap. */
const getUsableWidth = ({ columns }: TerminalSize) => Math.max(10, columns - 1);

/** Returns the number of lines between the title and the two footer lines. */
export const getBodyHeight = ({ rows }: TerminalSize) => Math.max(2, rows - 3);

export const wrapText = (text: string, size: TerminalSize) =>
  wrapAnsi(text, getUsableWidth(size), { hard: true, trim: false }).split('\n');

const getLinesPerSkill = (size: TerminalSize) => (getUsableWidth(size) < 60 ? 3 : 1);

export const getPageSize = (size: TerminalSize) =>
  Math.max(1, Math.floor((getBodyHeight(size) - 1) / getLinesPerSkill(size)));

/**
 * Renders the page that contains `selectedIndex`: a table or, in a narrow terminal, three lines per
 * skill.
 */
export function renderSkillList(
  rows: string[][],
  selectedIndex: number,
  size: TerminalSize,
): string[] {
  const width = getUsableWidth(size) - 2;
  const start = selectedIndex - (selectedIndex % getPageSize(size));
  const page = rows.slice(start, start + getPageSize(size));
  const renderRow = (line: string, index: number) =>
    start + index === selectedIndex
      ? colors.inverse(`> ${fitToWidth(line, width)}`)
      : `  ${fitToWidth(line, width)}`;
  if (getLinesPerSkill(size) === 1) {
    const formatRow = createRowFormatter(skillColumns, rows, width);
    const header = colors.bold(`  ${formatRow(skillColumns.map(({ title }) => title))}`);
    return [header, ...page.map((row, index) => renderRow(formatRow(row), index))];
  }
  return page.flatMap(([name = '', description = '', trigger, steps], index) => [
    renderRow(sanitizeLine(name), index),
    `  ${fitToWidth(sanitizeLine(description), width)}`,
    colors.dim(
      `  ${fitToWidth(sanitizeLine(`${formatCount(Number(steps), 'step')}, trigger: ${trigger}`), width)}`,
    ),
  ]);
}

export interface Frame {
  title: string;
  body: string[];
  status: string;
  /** Alternatives, from longest to shortest. The first that fits is shown. */
  keyHints: string[];
}

export function renderFrame({ title, body, status, keyHints }: Frame, size: TerminalSize): string {
  const width = getUsableWidth(size);
  const hint = keyHints.find(({ length }) => length <= width) ?? keyHints.at(-1) ?? '';
  return [
    colors.bold(colors.cyan(fitToWidth(sanitizeLine(title), width))),
    ...Array.from({ length: getBodyHeight(size) }, (_, index) => body[index] ?? ''),
    colors.yellow(fitToWidth(sanitizeLine(status), width)),
    colors.dim(fitToWidth(hint, width)),
  ].join('\n');
}
