import type { Assistant } from '../../src/composition/assistant.js';
import { isRecord } from '../../src/utils/json.js';
import { readTabState, writeTabState } from '../../src/storage/tab-state.js';
import { getInterruptDraftsKey } from './draft-key.js';

/** What the user has entered for a pending interrupt, and not yet submitted. */
export interface InterruptDraft {
  /** The value of the built-in form. */
  values?: Record<string, unknown>;
  chosen?: string[];
  text?: string;
  /** The state of the native controls in the `interrupt` slot, by control key. */
  controls?: Record<string, string | string[] | boolean>;
}

/** The drafts of one assistant's pending interrupts, by interrupt id. They survive a reload of the tab. */
export class InterruptDrafts {
  constructor(private readonly assistant: Pick<Assistant, 'settings' | 'interrupt'>) {}

  read(interruptId: string): InterruptDraft {
    const draft = this.#readAll()[interruptId];
    return isRecord(draft) ? draft : {};
  }

  /** Stores nothing unless the interrupt is pending, and can itself be restored after a reload. */
  write(interruptId: string, draft: InterruptDraft): void {
    const { settings, interrupt } = this.assistant;
    if (interrupt?.id !== interruptId || !interrupt.key) return;
    if (settings.persist || settings.storage)
      this.#writeAll({ ...this.#readAll(), [interruptId]: draft });
  }

  delete(interruptId: string): void {
    const drafts = this.#readAll();
    if (!(interruptId in drafts)) return;
    delete drafts[interruptId];
    this.#writeAll(drafts);
  }

  get #key() {
    return getInterruptDraftsKey(this.assistant.settings.persist);
  }

  #readAll(): Record<string, unknown> {
    const drafts = readTabState(this.#key)?.drafts;
    return isRecord(drafts) ? drafts : {};
  }

  #writeAll(drafts: Record<string, unknown>) {
    writeTabState(this.#key, Object.keys(drafts).length ? { drafts } : undefined);
  }
}
