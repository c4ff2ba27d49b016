import type { ArchiveHost, ArchiveSettings } from '../storage/archive-host.js';
import type { Archive } from '../storage/archive.js';
import { toError } from '../utils/errors.js';

export interface ArchiveLifecycleHost extends ArchiveHost {
  /** Ends the session whose conversation was stored under the key `persist`. */
  endSession(persist?: string | null): Promise<void>;
  /** Called after each successful update. */
  onUpdated(): void;
}

/** A scheduled change of archive. A newer `storage` may replace `settings` until they are read. */
interface ArchiveUpdate {
  settings: ArchiveSettings;
  /** The previous settings, if their storage key differs. Their session ends. */
  endedSettings?: ArchiveSettings;
}

function hasSameStorageKey(first: ArchiveSettings, second: ArchiveSettings): boolean {
  return (first.persist ?? '') === (second.persist ?? '') && !first.storage === !second.storage;
}

/** Opens, replaces and closes an assistant's `Archive` as `persist` and `storage` change. */
export class ArchiveLifecycle {
  readonly #host: ArchiveLifecycleHost;
  #settings: ArchiveSettings = {};
  #archive?: Promise<Archive>;
  #pendingUpdate?: Promise<void>;
  #replaceableUpdate?: ArchiveUpdate;
  #needsRetry = false;

  constructor(host: ArchiveLifecycleHost) {
    this.#host = host;
  }

  /** The archive for the current settings, or `undefined` if conversations are not stored. */
  get archive(): Promise<Archive> | undefined {
    return this.#archive;
  }

  /** Resolves when all scheduled updates have finished. `undefined` if there are none. */
  get pendingUpdate(): Promise<void> | undefined {
    return this.#pendingUpdate;
  }

  /** Schedules an update if `settings` may select another store. */
  applySettings(settings: ArchiveSettings): void {
    const previous = this.#settings;
    this.#settings = settings;
    if (!hasSameStorageKey(previous, settings)) this.#scheduleUpdate(previous);
    else if (settings.storage && settings.storage !== previous.storage) this.#scheduleUpdate();
  }

  /** Schedules another attempt if the last update failed. */
  retryFailedUpdate(): void {
    if (this.#needsRetry && this.#archive) this.#scheduleUpdate();
  }

  /** Waits for `pendingUpdate`. The caller then acts on the current store, even if `storage` changes meanwhile. */
  waitForUpdate(): Promise<void> | undefined {
    this.#replaceableUpdate = undefined;
    return this.#pendingUpdate;
  }

  #scheduleUpdate(endedSettings?: ArchiveSettings): void {
    const settings = this.#settings;
    if (!endedSettings && this.#replaceableUpdate) {
      this.#replaceableUpdate.settings = settings;
      return;
    }
    const update = { settings, endedSettings };
    this.#replaceableUpdate = update;
    this.#needsRetry = false;

    const reusedArchive = this.#reuseOrClose(this.#archive, update);
    const isStored = settings.persist || settings.storage;
    this.#archive = isStored
      ? reusedArchive.then((archive) => archive ?? this.#open(update))
      : undefined;

    const pendingUpdate = (this.#archive ?? reusedArchive)
      .then(() => this.#host.onUpdated())
      .catch((error: unknown) => {
        this.#readSettings(update);
        this.#needsRetry = true;
        this.#host.store.emit({ type: 'problem', error: toError(error) });
      })
      .finally(() => {
        if (this.#pendingUpdate === pendingUpdate) this.#pendingUpdate = undefined;
      });
    this.#pendingUpdate = pendingUpdate;
  }

  /**
   * Resolves to the previous archive if the new `storage` is another object over the same store,
   * which frameworks pass on every render. Otherwise closes that archive and ends its session.
   */
  async #reuseOrClose(
    previousArchive: Promise<Archive> | undefined,
    update: ArchiveUpdate,
  ): Promise<Archive | undefined> {
    const { endedSettings } = update;
    await this.#pendingUpdate;
    const archive = await previousArchive?.catch(() => undefined);

    if (!endedSettings) {
      const { storage } = this.#readSettings(update);
      if (!archive) return undefined;
      if (storage && (await archive.adoptStorage(storage))) {
        this.#needsRetry = archive.isSuspended;
        return archive;
      }
    }
    // A conversation belongs to the store that it was saved in. An unsaved one is kept.
    if (previousArchive) {
      const { persist } = endedSettings ?? update.settings;
      await Promise.all([archive?.close(), this.#host.endSession(persist)]);
    }
    return undefined;
  }

  async #open(update: ArchiveUpdate): Promise<Archive> {
    const { Archive } = await import('../storage/archive.js');
    return Archive.open(this.#readSettings(update), this.#host);
  }

  #readSettings(update: ArchiveUpdate): ArchiveSettings {
    if (this.#replaceableUpdate === update) this.#replaceableUpdate = undefined;
    return update.settings;
  }
}
