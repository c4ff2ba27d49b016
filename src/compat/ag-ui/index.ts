import '../register-adapters.js';
import type { AgentState } from '../../agents/agent.js';
import { BaseAgent } from '../../agents/base-agent.js';
import type { RunContext } from '../../agents/run-context.js';
import { AssistantError } from '../../utils/errors.js';
import type { AgUiAgentOptions } from './options.js';
import type { ThreadRecord } from './thread.js';

export type { AgUiAgentOptions };

/**
 * An agent that runs on an AG-UI server. Requires the `@ag-ui/client` package.
 *
 * @throws `bad-settings` if `options.url` is missing.
 */
export class AgUiAgent extends BaseAgent {
  readonly #options: AgUiAgentOptions;
  readonly #threadCache = new Map<string, ThreadRecord>();

  constructor(options: AgUiAgentOptions) {
    super(options);
    if (!options.url)
      throw new AssistantError('bad-settings', `AgUiAgent "${this.id}" requires the url option.`);
    this.#options = options;
  }

  protected async perform(_state: AgentState, context: RunContext) {
    const { runAgUiAgent } = await import('./run-agent.js');
    return runAgUiAgent(
      { ...this.#options, middlewares: this.middlewares },
      context,
      this.#threadCache,
    );
  }
}
