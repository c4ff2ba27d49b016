import type { Assistant } from '../../src/composition/assistant.js';
import type { AssistantEvent } from '../../src/conversation/events.js';
import type { ChatMessage } from '../../src/conversation/types.js';
import { turnEventTypes } from './events.js';

/** These render immediately. The others can arrive hundreds of times per second. */
const immediateEventTypes: readonly AssistantEvent['type'][] = [
  ...turnEventTypes,
  'conversation-opened',
  'conversation-renamed',
  'conversation-copied',
  'messages-spliced',
  'branch-chosen',
  'block-added',
  'feedback-given',
  'undo-changed',
];

type RenderCallback = (
  messages: readonly ChatMessage[],
  splicedMessages?: readonly ChatMessage[],
) => void;

/** Returns an event listener that calls `render` at most once per frame for streaming events. */
export function createRenderScheduler(
  assistant: Pick<Assistant, 'messages'>,
  render: RenderCallback,
) {
  let frameId = 0;

  const renderNow: RenderCallback = (messages, splicedMessages) => {
    if (frameId) cancelAnimationFrame(frameId);
    frameId = 0;
    render(messages, splicedMessages);
  };

  return (event: AssistantEvent, messages: readonly ChatMessage[]): void => {
    if (event.type === 'messages-spliced') renderNow(messages, event.messages);
    else if (immediateEventTypes.includes(event.type)) renderNow(messages);
    else frameId ||= requestAnimationFrame(() => renderNow(assistant.messages));
  };
}
