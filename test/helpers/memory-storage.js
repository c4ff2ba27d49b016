/** An in-memory `ConversationStorage`. Set `failure` to make writes throw. */
export function createMemoryStorage(records = new Map()) {
  const storage = {
    records,
    async read(prefix) {
      return Object.fromEntries([...records].filter(([key]) => key.startsWith(prefix)));
    },
    async write({ values, expect }) {
      if (storage.failure) throw storage.failure;
      if (expect && records.get(expect.key) !== expect.value) return false;
      for (const [key, value] of Object.entries(values)) {
        if (value === undefined) records.delete(key);
        else records.set(key, value);
      }
      return true;
    },
  };
  return storage;
}
