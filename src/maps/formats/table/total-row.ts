import { foldText } from '../../catalog/text.js';
import type { Cell, Column } from './types.js';

const labelPattern =
  /^((grand )?tota(l|ls|le|al|ux)|sum|summe|suma|gesamt|insgesamt|合計|合计|总计|итого)(?!\p{L})/u;

const isLabel = (cell: Cell) => typeof cell === 'string' && labelPattern.test(foldText(cell));

function endsWithSum({ values }: Column): boolean {
  const last = values.at(-1);
  if (typeof last !== 'number' || !last) return false;
  const numbers = values.slice(0, -1).filter((value) => typeof value === 'number');
  const sum = numbers.reduce((total, value) => total + value, 0);
  // The tolerance allows for values that were rounded when they were written.
  return numbers.length > 1 && Math.abs(sum - last) <= Math.abs(last) / 1000;
}

/** Whether the last row is labelled as a total and equals the sum of a column, which it would double. */
export const hasTotalRow = (columns: Column[]) =>
  columns.some(({ values }) => isLabel(values.at(-1))) && columns.some(endsWithSum);
