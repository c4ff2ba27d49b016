import type { AgentResult } from '../../agents/agent.js';
import type { NewResource, SharedState } from '../../conversation/types.js';
import type { AgentExecutionContext } from '../../tools/run-config.js';
import type { ChatHistory } from '../esri/types.js';

/** Implements LangGraph's state channel interface without importing LangGraph. */
export class Channel<Value> {
  declare ValueType: Value;
  declare UpdateType: Value;
  lg_is_channel = true;
  lc_graph_name = 'BinaryOperatorAggregate';

  constructor(
    readonly operator: (current: Value, update: Value) => Value,
    public value: Value,
  ) {}

  fromCheckpoint(value: unknown = this.value): this {
    return new Channel(this.operator, value as Value) as this;
  }

  update(updates: Value[]): boolean {
    for (const update of updates)
      if (update != null) this.value = this.operator(this.value, update);
    return updates.length > 0;
  }

  get = (): Value => this.value;
  checkpoint = this.get;
  isAvailable = (): boolean => true;
  consume = (): boolean => false;
  finish = this.consume;
  equals = (other: object): boolean => 'operator' in other && other.operator === this.operator;
}

// Nodes often return the whole state, so every reducer must be idempotent.
const replaceValue = <Value>(_current: Value, update: Value) => update;
const mergeState = (current: SharedState, update: SharedState) => ({ ...current, ...update });
const mergeResources = (current: NewResource[], update: NewResource[]) => [
  ...new Set([...current, ...update]),
];

function appendText(current: string, update: string): string {
  if (!update.trim() || `\n\n${current}\n\n`.includes(`\n\n${update}\n\n`)) return current;
  return !current || update.startsWith(`${current}\n`) ? update : `${current}\n\n${update}`;
}

type GraphContext = Omit<AgentExecutionContext, 'messages'> & { messages: ChatHistory };

/**
 * Creates the state channels that an assistant reads and writes. Spread them into
 * `Annotation.Root({ … })`.
 */
export function createAgentRuntimeState() {
  return {
    agentExecutionContext: new Channel<GraphContext>(replaceValue, undefined as never),
    outputMessage: new Channel(appendText, ''),
    summary: new Channel<string | undefined>(replaceValue, undefined),
    status: new Channel<AgentResult['status']>(replaceValue, undefined),
    sharedStatePatch: new Channel(mergeState, {}),
    sharedResourceAdditions: new Channel(mergeResources, []),
  };
}
