import { Assistant } from 'assistant-shell';
import { says, scriptedModel } from 'assistant-shell/testing';
import { createMapAgent } from './map-app.js';

export const neverSettle = () => new Promise(() => {});
export const getTexts = ({ messages }) => messages.map(({ content }) => content);
export const serializeRecords = ({ records }) => [...records.values()].join();

/** A reply that streams `text` and then stays open. */
export const streamAndHang = (text) =>
  async function* () {
    yield* says(text);
    await neverSettle();
  };

export function createTab(settings, replies = [], agentOptions) {
  const { agent, executedTools } = createMapAgent(agentOptions);
  const model = scriptedModel(replies);
  const assistant = new Assistant({ model, agents: [agent], ...settings });
  const events = [];
  const errors = [];
  assistant.subscribe((event) => {
    events.push(event.type);
    if (event.type === 'problem') errors.push(event.error);
  });
  return { assistant, model, events, errors, executedTools };
}

export async function openTab(settings, replies, agentOptions) {
  const tab = createTab(settings, replies, agentOptions);
  await tab.assistant.idle();
  return { ...tab, archive: await tab.assistant.archive() };
}
