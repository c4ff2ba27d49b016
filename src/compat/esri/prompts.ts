import '../register-adapters.js';
import type { RunConfig } from '../../tools/run-config.js';
import type { Schema } from '../../tools/schema.js';
import type { ToolLike } from '../../tools/tool-like.js';
import type { PromptOptions, ToolPromptReply } from './prompt-options.js';

export type { PromptOptions, ToolPromptReply };

const loadPromptRunner = () => import('./run-prompt.js');

/** Calls the model once and resolves to its text. */
export async function invokeTextPrompt(options: PromptOptions): Promise<string> {
  const { runPrompt } = await loadPromptRunner();
  const reply = await runPrompt(options);
  return reply.text;
}

/**
 * Resolves to a model-generated value that matches `options.schema`. An invalid reply is retried
 * once.
 *
 * @throws `endpoint-failed` if the second reply is also invalid.
 */
export async function invokeStructuredPrompt<Value>(
  options: PromptOptions & { schema: Schema<Value> },
): Promise<Value> {
  const { runStructuredPrompt } = await loadPromptRunner();
  return runStructuredPrompt(options);
}

/** Calls the model once with `options.tools` and resolves to its reply. No tool is executed. */
export async function invokeToolPrompt(
  options: PromptOptions & { tools: readonly ToolLike[] },
): Promise<ToolPromptReply> {
  const { runToolPrompt } = await loadPromptRunner();
  return runToolPrompt(options);
}

/**
 * Resolves to one embedding vector per text.
 *
 * @throws `bad-settings` if the `embed` setting is missing.
 */
export async function getEmbeddings(texts: string[], config?: RunConfig): Promise<number[][]> {
  const { embedTexts } = await loadPromptRunner();
  return embedTexts(texts, config);
}
