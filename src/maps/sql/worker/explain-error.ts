import { hasCode } from '../../../utils/errors.js';
import { formatList, findSimilarTexts } from '../../catalog/names.js';
import { createSqlError } from '../errors.js';
import type { FunctionDefinition } from '../functions/definition.js';
import { quoteIfNeeded } from '../syntax/print.js';
import type { SqlTable } from './sql-table.js';

interface Schema {
  tables: readonly SqlTable[];
  functions: readonly FunctionDefinition[];
}

/** The built-in functions that an error suggests. */
const commonFunctions =
  'count sum avg min max median percentile_cont round abs floor ceil sqrt power coalesce nullif length substr replace trim instr concat string_agg strftime date'.split(
    ' ',
  );

function describeColumns({ definition, columns }: SqlTable, misspelt: string): string {
  const names = [...columns.map(({ name }) => name), 'geom'];
  const shown = names.length > 60 ? findSimilarTexts(names, misspelt, Infinity) : names;
  return ` Columns of ${quoteIfNeeded(definition.name)}: ${formatList(shown.map(quoteIfNeeded), 60)}.`;
}

function getAdvice(message: string, { tables, functions }: Schema): string {
  const column = /^no such column: (\S+)/.exec(message)?.[1];
  if (column) return tables.map((table) => describeColumns(table, column)).join('');

  const own = functions.filter(({ name }) => !name.startsWith('_'));
  const unknown = /^no such function: (\S+)/.exec(message)?.[1];
  if (unknown) {
    const names = [...new Set([...own.map(({ name }) => name), ...commonFunctions])];
    const alike = names.filter((name) => /^st_/i.test(name) === /^st_/i.test(unknown));
    return ` Functions: ${formatList(findSimilarTexts(alike, unknown, Infinity), 80)}.`;
  }
  const misused = /^wrong number of arguments to function (\w+)/.exec(message)?.[1];
  const overloads = own.filter(({ name }) => name.toLowerCase() === misused);
  const arities = overloads.flatMap((definition) => definition.arities);
  if (arities.length) return ` It takes ${arities.sort().join(' or ')}.`;
  if (message.endsWith('syntax error'))
    return ' The dialect is SQLite. Put a name that is a keyword or has spaces in double quotes.';
  return '';
}

/** Adds the real columns or functions to an error of SQLite's. */
export function explainError(error: unknown, schema: Schema): unknown {
  if (!hasCode(error, 'bad-arguments')) return error;
  const advice = getAdvice(error.message, schema);
  return advice ? createSqlError(`${error.message.replace(/\??$/, '.')}${advice}`) : error;
}
