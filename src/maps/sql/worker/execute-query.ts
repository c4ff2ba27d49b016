import type { ToolWarning } from '../../../conversation/types.js';
import { createFunctions } from '../functions/index.js';
import type { PackedTable, ResultSummary } from '../protocol.js';
import { rewriteStatement } from '../rewrite/rewrite-statement.js';
import { parseSql } from '../syntax/parse.js';
import type { SqlValue } from '../types.js';
import type { Database } from './database.js';
import { explainError } from './explain-error.js';
import { GeometryStore } from './geometry-store.js';
import { createLateralSchema } from './lateral-table.js';
import { readResult } from './read-result.js';
import { SqlTable } from './sql-table.js';
import { toVirtualTable } from './table-cursor.js';

const createRepairWarning = (name: string | undefined, count: number): ToolWarning => ({
  code: 'geometry-repaired',
  message: `Repaired ${count} invalid ${count === 1 ? 'polygon' : 'polygons'} of ${name ?? 'the query'}, such as one whose outline crosses itself.`,
  values: { count, name: name ?? 'SQL' },
});

const createTruncationWarning = (count: number, total: number): ToolWarning => ({
  code: 'rows-truncated',
  message: `Only the first ${count} of ${total} rows are returned.`,
  values: { count, total },
});

export async function executeQuery(
  database: Database,
  sql: string,
  received: PackedTable[],
  onRows: (rows: SqlValue[][]) => void,
): Promise<ResultSummary> {
  const store = new GeometryStore();
  const tables = received.map(
    ({ definition, batches }) => new SqlTable(definition, batches, store),
  );
  const rewritten = await rewriteStatement(parseSql(sql), tables);
  const lateral = createLateralSchema(rewritten.lateralTables);
  const functions = [...createFunctions(), lateral.collectRows];
  const schema = { tables: [...tables.map(toVirtualTable), ...lateral.tables], functions };
  try {
    return database.run(rewritten.sql, schema, store, (statement) => {
      const { columns } = statement;
      const expectedTypes = rewritten.describeColumns(columns);
      const { rowCount, returnedCount, columnTypes } = readResult(statement, expectedTypes, onRows);
      const warnings = [
        ...tables.flatMap((table) => table.columns.flatMap((column) => column.warnings)),
        ...rewritten.warnings,
        ...[...store.countRepairs()].map(([name, count]) => createRepairWarning(name, count)),
      ];
      if (returnedCount < rowCount) warnings.push(createTruncationWarning(returnedCount, rowCount));
      return { columns, columnTypes, rowCount, warnings, hints: rewritten.hints };
    });
  } catch (error) {
    throw explainError(error, { tables, functions });
  }
}
