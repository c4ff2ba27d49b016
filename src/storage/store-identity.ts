import type { ConversationStorage } from './types.js';
import { formatVersion } from './serialization.js';
import { createId } from '../utils/ids.js';
import { toJson } from '../utils/json.js';
import { readRecord } from './checked-storage.js';

const storeIdKey = 'setting/storeId';

async function ensureStoreId(storage: ConversationStorage): Promise<string | undefined> {
  const existing = await readRecord(storage, storeIdKey);
  if (existing) return existing;
  await storage.write({
    values: { [storeIdKey]: toJson({ version: formatVersion, value: createId() }) },
    expect: { key: storeIdKey, value: undefined },
  });
  return readRecord(storage, storeIdKey);
}

/** Tests whether two storage objects share their records, by a random id that the store contains. */
export class StoreIdentity {
  #storeId?: string;

  /** Rejects when `candidate` fails, since the answer is then unknown. */
  async isSameStore(
    current: ConversationStorage,
    candidate: ConversationStorage,
  ): Promise<boolean> {
    this.#storeId ??= await ensureStoreId(current).catch(() => undefined);
    if (this.#storeId) return this.#storeId === (await readRecord(candidate, storeIdKey));
    // `current` rejects writes, so the id is written through `candidate` instead.
    const candidateId = await ensureStoreId(candidate);
    return candidateId === (await readRecord(current, storeIdKey).catch(() => null));
  }
}
