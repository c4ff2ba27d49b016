// These modules are in the initial bundle, so each imports its implementation on first use.
export { cosineSimilarity } from '../../skills/search/similarity.js';
export { sendUXSuggestion } from '../../tools/run-config.js';
export { FunctionAgent, LLMAgent, WorkflowAgent } from './agents.js';
export type {
  FunctionAgentExecute,
  FunctionAgentOptions,
  LLMAgentOptions,
  WorkflowAgentOptions,
} from './agent-options.js';
export * from './asset-path.js';
export * from './factories.js';
export * from './middleware.js';
export type { Field, ObjectSchema } from './object-schema.js';
export * from './prompts.js';
export { createAgentRuntimeState } from '../langgraph/runtime-state.js';
export type {
  AgentData,
  AssistantAgentDefinition,
  CustomConfigurableType,
  UXSuggestion,
} from './types.js';
export * from './workflows.js';
