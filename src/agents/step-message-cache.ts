import type { Step } from '../conversation/types.js';
import type { ModelMessage } from '../models/chat-model.js';
import { convertStep } from './convert-messages.js';
import { countChars } from './message-size.js';

interface SizedMessages {
  messages: ModelMessage[];
  charCount: number;
}

/**
 * Converts and measures each step of a run once, although every later request repeats it. The
 * reducer replaces a step when it changes, so an entry is never stale.
 */
export class StepMessageCache {
  readonly #entries = new WeakMap<Step, SizedMessages>();

  /** Returns the messages of the complete steps among `steps`, and their total size. */
  convertSteps(steps: readonly Step[]): SizedMessages {
    const total: SizedMessages = { messages: [], charCount: 0 };
    for (const step of steps) {
      if (!step.complete) continue;
      let entry = this.#entries.get(step);
      if (!entry) {
        const messages = convertStep(step);
        entry = { messages, charCount: countChars(messages) };
        this.#entries.set(step, entry);
      }
      total.messages.push(...entry.messages);
      total.charCount += entry.charCount;
    }
    return total;
  }
}
