export interface Turn {
  role: 'system' | 'user' | 'assistant';
  text: string;
}

export interface Generation {
  turns: Turn[];
  /** The start of the assistant's reply, which the model continues. */
  prefill?: string;
  /** GBNF for the text after the prefill. */
  grammar?: string;
  temperature: number;
  signal: AbortSignal;
}

export type EngineEvent =
  | { type: 'prompt'; tokens: number; cachedTokens: number }
  /** `text` is empty while a character is incomplete. */
  | { type: 'token'; text: string }
  /** The context window is full. */
  | { type: 'full' };

/** A loaded model. It continues text, and knows nothing of tools or HTTP. */
export interface Engine {
  name: string;
  parameters: number;
  /** Throws a `context_length_exceeded` error when the turns do not fit. */
  generate(generation: Generation): AsyncIterable<EngineEvent>;
}
