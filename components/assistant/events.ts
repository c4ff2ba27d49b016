import type { Assistant } from '../../src/composition/assistant.js';
import type { AssistantEvent } from '../../src/conversation/events.js';
import type { AssistantMessage, ChatMessage, Interrupt } from '../../src/conversation/types.js';
import { emitEvent } from '../internal/emit-event.js';
import type { SlottableRequest } from './slot-requests.js';

/** The `detail` of each event, by name. */
export interface AssistantEventDetails {
  arcgisReady: void;
  arcgisSubmit: string;
  arcgisResponse: AssistantMessage;
  arcgisCancel: void;
  arcgisFeedback: AssistantMessage;
  arcgisError: Error;
  arcgisInterrupt: Interrupt;
  arcgisInterruptSubmit: unknown;
  arcgisInterruptCancel: void;
  arcgisPromptSelect: { prompt: string };
  arcgisSlottableRequest: SlottableRequest;
  arcgisToggle: { open: boolean };
}

export type AssistantEventMap = {
  [Name in keyof AssistantEventDetails]: CustomEvent<AssistantEventDetails[Name]>;
};

/** The events that start, pause, resume or end a turn. */
export const turnEventTypes: readonly AssistantEvent['type'][] = [
  'turn-start',
  'turn-resume',
  'turn-end',
  'question-asked',
  'question-refused',
  'question-answered',
];

/** Returns a listener that emits the events of the headless `assistant` as DOM events on `target`. */
export function createEventRelay(target: EventTarget, assistant: Pick<Assistant, 'interrupt'>) {
  let lastInterrupt: Interrupt | undefined;
  const emit = (type: keyof AssistantEventDetails, detail?: unknown) =>
    emitEvent(target, type, detail);

  function relayInterruptChange(event: AssistantEvent) {
    const previousId = lastInterrupt?.id;
    const { interrupt } = assistant;
    lastInterrupt = interrupt;
    const hasChanged = previousId !== interrupt?.id;

    if (event.type === 'question-answered') emit('arcgisInterruptSubmit', event.answer);
    else if (previousId && hasChanged) emit('arcgisInterruptCancel');
    // A rejected answer emits the same interrupt again, with `error` set.
    if (interrupt && (hasChanged || event.type === 'question-refused'))
      emit('arcgisInterrupt', interrupt);
  }

  return (event: AssistantEvent, messages: readonly ChatMessage[]): void => {
    const findReply = (replyId: string) => messages.findLast(({ id }) => id === replyId);
    relayInterruptChange(event);
    switch (event.type) {
      case 'feedback-given':
        emit('arcgisFeedback', findReply(event.replyId));
        break;
      case 'turn-end':
        if (event.error) emit('arcgisError', event.error);
        if (event.status === 'stopped') emit('arcgisCancel');
        else emit('arcgisResponse', findReply(event.replyId));
    }
  };
}
