import type { ToolAdapter } from '../../tools/library-adapters.js';
import type { LangChainTool } from '../../tools/tool-like.js';

export const langChainToolAdapter: ToolAdapter = {
  supports: (tool) => typeof tool.invoke === 'function',
  convert: async (tool) =>
    (await import('./langchain-tool.js')).convertLangChainTool(tool as LangChainTool),
};
