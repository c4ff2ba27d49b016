import { SpanStatusCode } from '@opentelemetry/api';
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from '@opentelemetry/sdk-trace-base';
import { Assistant } from 'assistant-shell';
import { callsTool, scriptedModel } from 'assistant-shell/testing';
import { expect, it } from 'vitest';
import { createMapAgent } from '../../helpers/map-app.js';
import { traceAssistant } from './trace-spans.js';

it('the OpenTelemetry recipe nests calls under their turn, and ends every span of a failed one', async () => {
  const exporter = new InMemorySpanExporter();
  const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const usage = { type: 'usage', usage: { inputTokens: 40, outputTokens: 3 } };
  const model = scriptedModel([[...callsTool('list_layers'), usage]]);
  const assistant = new Assistant({ model, agents: [createMapAgent().agent] });
  traceAssistant(assistant, provider.getTracer('test'));
  await assistant.send('Which layers are there?');
  await provider.forceFlush();

  const spans = exporter.getFinishedSpans();
  const turnId = spans.at(-1).spanContext().spanId;
  const { UNSET, ERROR } = SpanStatusCode;
  expect(spans.map((s) => [s.name, s.status.code, s.parentSpanContext?.spanId])).toEqual([
    ['chat scripted', UNSET, turnId],
    ['execute_tool list_layers', UNSET, turnId],
    ['chat scripted', ERROR, turnId],
    ['turn', ERROR, undefined],
  ]);
  expect(spans[0].attributes['gen_ai.usage.input_tokens']).toBe(40);
});
