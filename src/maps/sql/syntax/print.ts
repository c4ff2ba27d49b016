import { quoteSql } from '../../where/to-sql.js';
import { createLimitError, createSqlError } from '../errors.js';
import { sqlLimits } from '../limits.js';
import type { SqlNode } from './nodes.js';

export const quoteName = (name: string) => quoteSql(name, '"');

export const quoteIfNeeded = (name: string) => (/^[a-z_]\w*$/i.test(name) ? name : quoteName(name));

export function printNodes(nodes: readonly SqlNode[]): string {
  const sql = nodes.map(printNode).join(' ');
  // A rewrite may repeat an operand, so nested rewrites grow exponentially.
  if (sql.length > 20 * sqlLimits.statementChars)
    throw createLimitError('The statement is too complex. Move nested conditions into WITH.');
  return sql;
}

export function printNode({ type, text, children, qualifier, source }: SqlNode): string {
  switch (type) {
    case 'keyword':
      return source ?? text;
    case 'literal':
      return text;
    case 'string':
      return quoteSql(text);
    case 'name': {
      const name = text === '*' ? text : quoteName(text);
      // An unquoted word may be a keyword that the parser does not know, such as PRECEDING.
      return qualifier ? `${quoteName(qualifier)}.${name}` : (source ?? name);
    }
    case 'call':
      return `${/^(left|right)$/.test(text) ? quoteName(text) : text}(${printNodes(children)})`;
    case 'group':
      return `(${printNodes(children)})`;
    case 'sequence':
      return printNodes(children);
    case 'binary':
      return `(${printNodes(children.slice(0, 1))} ${text} ${printNodes(children.slice(1))})`;
    case 'cast':
      return `CAST(${printNodes(children)} AS ${text})`;
    case 'clause':
      return `${text}${/^(GROUP|ORDER)$/.test(text) ? ' BY' : ''} ${printNodes(children)}`;
    case 'interval':
      throw createSqlError('An INTERVAL can only be added to or subtracted from a date.');
  }
}
