import { z } from 'zod';
import { ApiError } from '../api-error.js';

const schema = z.record(z.string(), z.unknown());
const textPart = z.object({ type: z.literal('text'), text: z.string() });
const content = z
  .union([z.string(), z.array(textPart)], 'the local model reads only text, not images')
  .nullish()
  .transform((value) => (Array.isArray(value) ? value.map(({ text }) => text).join('\n') : value));

const message = z.object({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool']),
  content,
  tool_calls: z
    .array(z.object({ function: z.object({ name: z.string(), arguments: z.string() }) }))
    .nullish(),
});

const tool = z.object({
  name: z.string().min(1),
  description: z.string().optional(),
  parameters: schema.optional(),
});

const requestBodySchema = z.object({
  messages: z.array(message).min(1),
  tools: z.array(z.object({ function: tool })).nullish(),
  tool_choice: z
    .union([z.enum(['auto', 'none', 'required']), z.object({ function: tool })])
    .nullish(),
  response_format: z
    .discriminatedUnion('type', [
      z.object({ type: z.enum(['text', 'json_object']) }),
      z.object({ type: z.literal('json_schema'), json_schema: z.object({ schema }) }),
    ])
    .nullish(),
  parallel_tool_calls: z.boolean().nullish(),
  temperature: z.number().min(0).max(2).nullish(),
  max_tokens: z.int().positive().nullish(),
  max_completion_tokens: z.int().positive().nullish(),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  n: z.literal(1, 'the local model gives one choice').nullish(),
  stop: z.null('the local model takes no stop sequences').optional(),
});

export type Schema = z.infer<typeof schema>;
export type Tool = z.infer<typeof tool>;

export interface Call {
  name: string;
  /** JSON text. */
  arguments: string;
}

export interface Message {
  role: 'user' | 'assistant' | 'tool';
  text: string;
  calls: Call[];
}

export interface ChatRequest {
  system: string;
  messages: Message[];
  /** Only the tools that `tool_choice` allows, since each definition adds latency and errors. */
  tools: Tool[];
  mustCall: boolean;
  isSingleCall: boolean;
  replySchema?: Schema;
  temperature: number;
  maxTokens: number;
  stream: boolean;
  includeUsage: boolean;
}

const createRequestError = (param: string, message: string) =>
  new ApiError({ status: 400, param, message });

/** Parses a Chat Completions request. Throws a 400 `ApiError` that names an invalid field. */
export function parseRequest(requestBody: unknown): ChatRequest {
  const { data, error } = requestBodySchema.safeParse(requestBody);
  if (!data) {
    const { path, message } = error.issues[0]!;
    throw createRequestError(String(path[0]), `${path.join('.')}: ${message}.`);
  }

  const { tool_choice: choice, response_format: format } = data;
  const forcedToolName = choice && typeof choice === 'object' ? choice.function.name : undefined;
  const tools = (data.tools ?? [])
    .map((offered) => offered.function)
    .filter(({ name }) => choice !== 'none' && name === (forcedToolName ?? name));
  const mustCall = Boolean(forcedToolName) || choice === 'required';
  if (mustCall && !tools.length)
    throw createRequestError(
      'tool_choice',
      `tool_choice requires ${forcedToolName ?? 'a tool'}, which is not in tools.`,
    );

  const system: string[] = [];
  const messages: Message[] = [];
  for (const { role, content, tool_calls: calls } of data.messages) {
    if (role === 'system' || role === 'developer') system.push(content ?? '');
    else messages.push({ role, text: content ?? '', calls: calls?.map((c) => c.function) ?? [] });
  }

  const anyObject = format?.type === 'json_object' ? { type: 'object' } : undefined;
  return {
    system: system.join('\n\n'),
    messages,
    tools,
    mustCall,
    isSingleCall: Boolean(forcedToolName) || data.parallel_tool_calls === false,
    replySchema: format?.type === 'json_schema' ? format.json_schema.schema : anyObject,
    temperature: data.temperature ?? 0,
    maxTokens: data.max_completion_tokens ?? data.max_tokens ?? 1024,
    stream: data.stream ?? false,
    includeUsage: data.stream_options?.include_usage ?? false,
  };
}
