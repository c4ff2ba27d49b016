import { normalizeMessages } from '../../agents/build-messages.js';
import { AssistantError, getErrorMessage } from '../../utils/errors.js';
import { toJson } from '../../utils/json.js';
import type { ModelRequest } from '../../models/chat-model.js';
import { extractJson, readReply, type ModelReply } from '../../models/read-reply.js';
import { resolveEmbed, resolveModel } from '../../models/settings.js';
import { toFunctionTool, type ToolLike } from '../../tools/tool-like.js';
import { getRunLink, type RunConfig } from '../../tools/run-config.js';
import { parseWithSchema, toJsonSchema, type Schema } from '../../tools/schema.js';
import { fromLangChainMessages, toLangChainMessage } from '../langgraph/langchain-messages.js';
import { resolvePromptSettings } from './prompt-settings.js';
import type { PromptOptions } from './prompt-options.js';
import { fillTemplate } from './template.js';

const maxStructuredAttempts = 2;

export async function runPrompt(
  {
    promptText,
    inputVariables,
    messages: history = [],
    modelTier,
    temperature,
    config,
  }: PromptOptions,
  requestOptions: Pick<ModelRequest, 'tools' | 'responseSchema'> = {},
): Promise<ModelReply> {
  const model = await resolveModel(resolvePromptSettings(config), modelTier);
  const { system, messages } = fromLangChainMessages(history);
  const prompt = fillTemplate(promptText, inputVariables);

  // Endpoints require a final user message. If there are no messages, the prompt is that message.
  if (messages.length) system.unshift(prompt);
  else messages.push({ role: 'user', content: prompt });
  if (messages.at(-1)?.role === 'assistant') messages.push({ role: 'user', content: '(Go on.)' });
  // Some endpoints ignore `response_format`.
  if (requestOptions.responseSchema)
    system.push(`Reply with JSON alone, of this schema: ${toJson(requestOptions.responseSchema)}`);

  const request = {
    system: system.join('\n\n') || 'Do as the user asks.',
    messages: normalizeMessages(messages),
    temperature,
    ...requestOptions,
  };
  return readReply(model, request, {
    signal: config?.signal ?? new AbortController().signal,
    purpose: 'prompt',
    trace: (event) => getRunLink(config)?.emit(event),
  });
}

export async function runStructuredPrompt<Value>(
  options: PromptOptions & { schema: Schema<Value> },
): Promise<Value> {
  const responseSchema = await toJsonSchema(options.schema);
  let { messages = [] } = options;
  for (let attempt = 1; ; attempt++) {
    const { text } = await runPrompt({ ...options, messages }, { responseSchema });
    try {
      return await parseWithSchema(options.schema, extractJson(text));
    } catch (cause) {
      const errorMessage = `The model's answer does not fit the schema. ${getErrorMessage(cause)}`;
      if (attempt === maxStructuredAttempts)
        throw new AssistantError('endpoint-failed', errorMessage, { cause });
      messages = [...messages, ['ai', text], ['human', `${errorMessage}\nAnswer again.`]];
    }
  }
}

export async function runToolPrompt(options: PromptOptions & { tools: readonly ToolLike[] }) {
  const tools = await Promise.all(
    options.tools.map(async (tool) => (await toFunctionTool(tool)).spec()),
  );
  return toLangChainMessage(await runPrompt(options, { tools }));
}

export async function embedTexts(texts: string[], config?: RunConfig): Promise<number[][]> {
  const embed = await resolveEmbed(resolvePromptSettings(config));
  if (embed) return embed(texts, { signal: config?.signal });
  throw new AssistantError(
    'bad-settings',
    'getEmbeddings needs an embedding model. Call configure({ embed }) with its name or a function.',
  );
}
