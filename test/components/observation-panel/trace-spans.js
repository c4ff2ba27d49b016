import { context, SpanStatusCode, trace } from '@opentelemetry/api';

export function traceAssistant(assistant, tracer = trace.getTracer('assistant')) {
  const open = new Map();
  const start = (id, name, attributes, parent) => {
    const within = parent ? trace.setSpan(context.active(), parent) : context.active();
    open.set(id, tracer.startSpan(name, { attributes }, within));
  };
  const end = (id, failed) => {
    if (failed) open.get(id)?.setStatus({ code: SpanStatusCode.ERROR });
    open.get(id)?.end();
    open.delete(id);
  };

  return assistant.subscribe((event) => {
    const { type, replyId, requestId, callId, model, name, usage, status } = event;
    const turn = open.get(replyId);
    if (type === 'turn-start' || type === 'turn-resume') start(replyId, 'turn');
    if (type === 'model-request')
      start(requestId, `chat ${model}`, { 'gen_ai.request.model': model }, turn);
    if (type === 'model-reply') {
      open.get(requestId)?.setAttributes({
        'gen_ai.usage.input_tokens': usage?.inputTokens,
        'gen_ai.usage.output_tokens': usage?.outputTokens,
      });
      end(requestId);
    }
    if (type === 'tool-start')
      start(callId, `execute_tool ${name}`, { 'gen_ai.tool.name': name }, turn);
    if (type === 'tool-end') end(callId, status === 'failed');
    // A stopped or failed turn leaves its last request or call without an end of its own.
    if (type === 'turn-end' || type === 'conversation-opened')
      for (const id of [...open.keys()].reverse()) end(id, status === 'failed');
  });
}
