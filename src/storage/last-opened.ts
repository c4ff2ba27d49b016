import type { StoredSetting } from './stored-setting.js';
import { readTabState, writeTabState } from './tab-state.js';

/** Records which conversation to restore: per tab in `sessionStorage`, and per store in a setting. */
export class LastOpened {
  readonly #tabStateKey: string;
  #storedId?: string;

  constructor(
    private readonly persist: string,
    private readonly setting: StoredSetting<string>,
  ) {
    this.#tabStateKey = `assistant-shell.open/${persist}`;
  }

  /** Resolves to the ids of the conversations to try to restore, in order of preference. */
  async readCandidateIds(): Promise<string[]> {
    this.#storedId = await this.setting.read();
    const tabId = readTabState(this.#tabStateKey)?.id;
    // Without `persist`, the tab's record may belong to another store.
    if (tabId === null && this.persist) return [];
    return [...new Set([tabId, this.#storedId])].filter((id) => typeof id === 'string');
  }

  /** @param id - `null` for a new conversation that is not stored yet. */
  setForTab(id: string | null): void {
    writeTabState(this.#tabStateKey, { id });
  }

  clearForTab(): void {
    writeTabState(this.#tabStateKey, undefined);
  }

  /** An empty conversation is recorded only to replace an earlier id, so an unused store stays empty. */
  async setForStore(id: string, isEmpty: boolean): Promise<void> {
    if (id === this.#storedId || (isEmpty && !this.#storedId)) return;
    await this.setting.write(id);
    this.#storedId = id;
  }
}
