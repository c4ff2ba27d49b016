import { randomBytes } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { sendEvent, sendJson } from '../http.js';
import type { ReplyEvent, Usage } from './reply.js';
import type { Call, ChatRequest } from './request.js';

interface Options {
  request: ChatRequest;
  /** The model's name, which is known only once it has loaded. */
  getModelName(): string | undefined;
  keepAliveMs: number;
}

const createId = (prefix: string) => prefix + randomBytes(9).toString('hex');
const toWireCall = (call: Call) => ({ id: createId('call_'), type: 'function', function: call });

const toWireUsage = ({ promptTokens, cachedTokens, completionTokens }: Usage) => ({
  prompt_tokens: promptTokens,
  completion_tokens: completionTokens,
  total_tokens: promptTokens + completionTokens,
  prompt_tokens_details: { cached_tokens: cachedTokens },
});

/** Sends a reply as Chat Completions does, streamed or whole. */
export async function sendReply(
  response: ServerResponse,
  events: AsyncIterable<ReplyEvent>,
  { request: { stream, includeUsage }, getModelName: model, keepAliveMs }: Options,
) {
  const commonFields = { id: createId('chatcmpl-'), created: Math.floor(Date.now() / 1000) };
  const sendChunk = (fields: object) =>
    sendEvent(response, {
      ...commonFields,
      object: 'chat.completion.chunk',
      model: model(),
      ...fields,
    });
  const calls: object[] = [];
  let text = '';
  const sendDelta = (delta: object, finish_reason: string | null = null) => {
    const role = text || calls.length ? undefined : 'assistant';
    if (stream) sendChunk({ choices: [{ index: 0, delta: { role, ...delta }, finish_reason }] });
  };

  // Nothing is sent before the first event or comment, so that an early error keeps its HTTP status.
  const keepAlive = setInterval(() => stream && sendEvent(response), keepAliveMs);
  try {
    for await (const event of events) {
      if (event.type === 'text') {
        sendDelta({ content: event.text });
        text += event.text;
      } else if (event.type === 'call') {
        const call = toWireCall(event.call);
        sendDelta({ tool_calls: [{ index: calls.length, ...call }] });
        calls.push(call);
      } else if (stream) {
        sendDelta({}, event.reason);
        if (includeUsage) sendChunk({ choices: [], usage: toWireUsage(event.usage) });
        sendEvent(response, '[DONE]');
        response.end();
      } else {
        const messageFields = calls.length
          ? { content: text || null, tool_calls: calls }
          : { content: text };
        sendJson(response, 200, {
          ...commonFields,
          object: 'chat.completion',
          model: model(),
          choices: [
            {
              index: 0,
              message: { role: 'assistant', ...messageFields },
              finish_reason: event.reason,
            },
          ],
          usage: toWireUsage(event.usage),
        });
      }
    }
  } finally {
    clearInterval(keepAlive);
  }
}
