import type { AgentRegistration, AgentState } from '../../agents/agent.js';
import type { RunConfig } from '../../tools/run-config.js';

export type { AgentMiddleware, AgentRunRequest } from '../../agents/agent-middleware.js';
export type { AgentRegistration, AgentResult, AgentState } from '../../agents/agent.js';
export type {
  AssistantMessage,
  Block as UXSuggestion,
  ChatMessage,
  Interrupt,
  SharedResource,
  UserMessage,
} from '../../conversation/types.js';
export type { ModelTier } from '../../models/chat-model.js';
export type { AgentToolResponse, ToolMiddleware, ToolRequest } from '../../tools/function-tool.js';
export type { UiInterrupt } from '../../tools/interrupts.js';
export type { AgentExecutionContext, RunConfig } from '../../tools/run-config.js';

/** An agent's state, extended with application-defined keys. */
export type AgentData<Keys = Record<string, unknown>> = AgentState & Keys;

/** State values by key. */
export type StateValues = Record<string, unknown>;

export type AssistantAgentDefinition = AgentRegistration;

export type CustomConfigurableType = NonNullable<RunConfig['configurable']>;

/** LangChain messages, or objects of the same shape. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- must be assignable to LangChain's BaseMessage[], which is not a dependency
export type ChatHistory = any[];
