import './compat/register-adapters.js';

export { createHumanInTheLoopMiddleware } from './agents/agent-middleware.js';
export type { AgentMiddleware, AgentRunRequest } from './agents/agent-middleware.js';
export type { AgentLike, AgentRegistration, AgentResult, AgentState } from './agents/agent.js';
export { BaseAgent } from './agents/base-agent.js';
export { SkillAgent, type SkillAgentOptions } from './composition/skill-agent.js';
export type { SkillLoader } from './agents/skill-set.js';
export {
  StuckDetector,
  type Recovery,
  type StuckDetectorOptions,
} from './agents/stuck-detector.js';
export type { ToolLoader } from './agents/tool-registry.js';
export type { Archive } from './storage/archive.js';
export { Assistant, type BranchOptions, type SendOptions } from './composition/assistant.js';
export type { Command } from './assistant/commands.js';
export type { Learning, SkillProposalData } from './assistant/learning.js';
export type { AssistantOptions, AssistantSettings } from './assistant/options.js';
export * from './compat/esri/index.js';
export { forkAt } from './conversation/branches.js';
export { AssistantError, type ErrorCode, type ErrorSubcode } from './utils/errors.js';
export type { AssistantEvent } from './conversation/events.js';
export { limits } from './utils/limits.js';
export type { ConversationStorage, StorageWrite } from './storage/types.js';
export type { ConversationSummary } from './storage/stored-conversation.js';
export { exportConversation, importConversation } from './storage/serialization.js';
export type * from './conversation/types.js';
export * from './maps/index.js';
export type * from './models/chat-model.js';
export { configure } from './models/settings.js';
export type { Defaults, Embed, McpServerAddress, ModelSettings } from './models/settings.js';
export type { Action } from './skills/action.js';
export { fetchSkill } from './skills/fetch-skill.js';
export { closeMcpServers, mcpTools, mcpToSkill, type McpSkillOptions } from './skills/mcp.js';
export { parseSkill } from './skills/parser/parse-skill.js';
export { SkillRegistry, type RegistryChange, type SkillDefinition } from './skills/registry.js';
export { SkillError } from './skills/skill-error.js';
export {
  skillToJson,
  type Skill,
  type SkillFiles,
  type SkillInput,
  type SkillStep,
} from './skills/skill.js';
export { generateSkillFromPattern } from './skills/learning/skillify.js';
export type { ActionRun, PatternOptions, SkillProposal } from './skills/learning/skillify.js';
export { FunctionTool } from './tools/function-tool.js';
export type {
  AgentToolResponse,
  AnyTool,
  FunctionToolExecute,
  FunctionToolOptions,
  ToolMiddleware,
  ToolRequest,
} from './tools/function-tool.js';
export {
  createHumanInTheLoopToolMiddleware,
  getHumanInTheLoopPayload,
} from './tools/human-in-the-loop.js';
export { askPerson, type UiInterrupt } from './tools/interrupts.js';
export { onUndo, sendTraceMessage, sendUXSuggestion } from './tools/run-config.js';
export type { AgentExecutionContext, ChatHistory, RunConfig } from './tools/run-config.js';
export type { Schema } from './tools/schema.js';
