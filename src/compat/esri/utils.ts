export { cosineSimilarity } from '../../skills/search/similarity.js';
export { sendTraceMessage, sendUXSuggestion } from '../../tools/run-config.js';
export * from './prompts.js';
export { createAgentRuntimeState } from '../langgraph/runtime-state.js';
export type * from './types.js';
