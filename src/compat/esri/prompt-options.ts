import type { ModelTier } from '../../models/chat-model.js';
import type { HistoryMessage, RunConfig } from '../../tools/run-config.js';
import type { ChatHistory, StateValues } from './types.js';

export interface PromptOptions {
  /** The prompt template. Each `{key}` is replaced with that value of `inputVariables`. */
  promptText: string;
  inputVariables?: StateValues;
  messages?: ChatHistory;
  modelTier?: ModelTier;
  temperature?: number;
  /** Provides the run's model, abort signal and trace. Without it, the page's model is used. */
  config?: RunConfig;
}

export interface ToolPromptReply extends HistoryMessage {
  tool_calls: { id: string; name: string; args: StateValues; type: 'tool_call' }[];
}
