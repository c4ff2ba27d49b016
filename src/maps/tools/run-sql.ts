import { defineMapTool } from './define-tool.js';
import { offsetProperty } from './paging.js';
import type { RunSqlInput } from '../results/run-sql.js';

export const runSql = defineMapTool<RunSqlInput>({
  name: 'runSql',
  description:
    'Runs one read-only SQL query (SQLite with PostGIS functions, in metres) and shows the result to the user. Each layer is a table, with its geometry in geom.',
  properties: {
    sql: { type: 'string' },
    title: {
      type: 'string',
      description: "A short heading for the result, in the user's language",
    },
    chart: {
      type: 'string',
      enum: ['bar', 'line'],
      description: 'Only for two columns: a label, then a number',
    },
    offset: offsetProperty,
  },
  required: ['sql'],
  async run(input, map, config) {
    const { runSqlTool } = await import('../results/run-sql.js');
    return runSqlTool(input, map, config);
  },
});
