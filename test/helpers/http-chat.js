import { Assistant } from 'assistant-shell';
import { startMockEndpoint } from 'assistant-shell/testing';
import { expect, onTestFinished } from 'vitest';
import { createMapAgent } from './map-app.js';

export const createDeltaEvent = (fields) => ({ choices: [{ index: 0, delta: fields }] });
export const createFinishEvent = (reason) => ({
  choices: [{ index: 0, delta: {}, finish_reason: reason }],
});
export const createToolCallEvent = ({ name, args, ...rest }) =>
  createDeltaEvent({ tool_calls: [{ ...rest, function: { name, arguments: args } }] });
export const doneEvent = '[DONE]';

export const formatSseEvents = (payloads) =>
  payloads.map((data) => `data: ${data === doneEvent ? data : JSON.stringify(data)}\n\n`).join('');

/** A mock reply that sends `payloads` as server-sent events and leaves the response open. */
export const createOpenSseResponse =
  (...payloads) =>
  (_, response) => {
    response
      .writeHead(200, { 'content-type': 'text/event-stream' })
      .write(formatSseEvents(payloads));
  };

/** A mock reply that sends `payloads` as server-sent events. */
export const createSseResponse =
  (...payloads) =>
  (request, response) => {
    createOpenSseResponse(...payloads)(request, response);
    response.end();
  };

export const createErrorResponse =
  (status, error, headers = {}) =>
  (_, response) => {
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(JSON.stringify({ error }));
  };

/** Creates an assistant on a mock endpoint. The test fails if the endpoint rejects a request. */
export async function createHttpChat(replies, { agent: agentOptions, ...settings } = {}) {
  const endpoint = await startMockEndpoint(replies);
  onTestFinished(async () => {
    await endpoint.close();
    expect(endpoint.refusals).toEqual([]);
  });
  const { agent, executedTools } = createMapAgent(agentOptions);
  const assistant = new Assistant({
    baseUrl: endpoint.baseUrl,
    model: 'test',
    agents: [agent],
    ...settings,
  });
  const getRequestBody = (index = -1) => endpoint.requests.at(index).body;
  const getToolResults = (index) =>
    getRequestBody(index)
      .messages.filter(({ role }) => role === 'tool')
      .map(({ content }) => content);
  return { assistant, endpoint, executedTools, getRequestBody, getToolResults };
}

/** Returns an array that receives every later event of `type`. */
export function collectEvents(assistant, type) {
  const events = [];
  assistant.subscribe((event) => event.type === type && events.push(event));
  return events;
}
