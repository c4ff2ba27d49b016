import { formatTimestamp } from './dates.js';
import type { Condition, Operand } from './syntax.js';

export const quoteSql = (text: string, quote = "'") =>
  quote + text.replaceAll(quote, quote + quote) + quote;

/** Formats a literal that is compared with `other` for one database. `undefined` selects standard SQL. */
export type Dialect = (literal: Operand, other: Operand) => string | undefined;

function formatOperand(operand: Operand): string {
  switch (operand.type) {
    case 'field':
      return /^[\p{L}_][\p{L}\p{N}_.]*$/u.test(operand.name)
        ? operand.name
        : quoteSql(operand.name, '"');
    case 'value':
      return typeof operand.value === 'string'
        ? quoteSql(operand.value)
        : String(operand.value).toUpperCase();
    case 'date':
      if (operand.wallClock === 'date')
        return `DATE '${formatTimestamp(operand.value).slice(0, 10)}'`;
      return `TIMESTAMP '${formatTimestamp(operand.value)}'`;
    case 'call':
      return `${operand.name}(${formatOperand(operand.operand)})`;
    case 'extract':
      return `EXTRACT(${operand.part} FROM ${formatOperand(operand.operand)})`;
    case 'math':
      return `(${formatOperand(operand.left)} ${operand.operator} ${formatOperand(operand.right)})`;
  }
}

/** Generates SQL from the syntax tree, so the model's raw text never reaches a service. */
export function toSql(condition: Condition, dialect?: Dialect): string {
  const formatPart = (part: Condition) => toSql(part, dialect);
  const formatCompared = (operand: Operand, other: Operand) =>
    dialect?.(operand, other) ?? formatOperand(operand);
  switch (condition.type) {
    case 'and':
    case 'or':
      return condition.parts
        .map((part) => ('parts' in part ? `(${formatPart(part)})` : formatPart(part)))
        .join(` ${condition.type.toUpperCase()} `);
    case 'not':
      return condition.part.type === 'null'
        ? `${formatOperand(condition.part.left)} IS NOT NULL`
        : `NOT (${formatPart(condition.part)})`;
    case 'compare':
      return `${formatOperand(condition.left)} ${condition.operator} ${formatCompared(condition.right, condition.left)}`;
    case 'in': {
      const items = condition.list.map((item) => formatCompared(item, condition.left));
      return `${formatOperand(condition.left)} IN (${items.join(', ')})`;
    }
    case 'like': {
      const pattern = formatCompared({ type: 'value', value: condition.pattern }, condition.left);
      const escape = condition.escape ? ` ESCAPE ${quoteSql(condition.escape)}` : '';
      return `${formatOperand(condition.left)} LIKE ${pattern}${escape}`;
    }
    case 'null':
      return `${formatOperand(condition.left)} IS NULL`;
  }
}
