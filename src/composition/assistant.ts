import '../compat/register-adapters.js';
import { AssistantCore } from '../assistant/assistant.js';
import type { AssistantOptions } from '../assistant/options.js';
import type { GraphRunner } from '../assistant/run-turn.js';

export type { BranchOptions, SendOptions } from '../assistant/assistant.js';

const runLangGraph: GraphRunner = async (registration, context) => {
  const { runGraph } = await import('../compat/langgraph/run-graph.js');
  return runGraph(registration, context);
};

/**
 * Implements the chat logic without a UI. A method that starts a turn rejects only if the turn
 * cannot start. A turn that fails resolves to a reply whose `error` is set.
 */
export class Assistant extends AssistantCore {
  /** @throws `AssistantError` with code `bad-settings` if an element of `agents` is not an agent. */
  constructor(options: AssistantOptions = {}) {
    super(options, runLangGraph);
  }
}
