import type { AnyTool } from '../../tools/function-tool.js';
import { displayTools } from './display.js';
import { layerListTools } from './layer-list.js';
import { navigationTools } from './navigation.js';
import { queryTools } from './query.js';
import { runSql } from './run-sql.js';
import { getStatistics } from './statistics.js';

export const providedTools = [
  ...navigationTools,
  ...layerListTools,
  ...queryTools,
  getStatistics,
  runSql,
  ...displayTools,
];

export function getProvidedTool(name: string): AnyTool {
  const tool = providedTools.find((candidate) => candidate.name === name);
  if (!tool) throw new Error(`There is no provided tool "${name}".`);
  return tool;
}
