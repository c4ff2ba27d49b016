import { isRecord, parseJson } from '../utils/json.js';

const version = 1;

/** `sessionStorage` is absent in workers and Node, and a browser may block or fill it. */
function useSessionStorage<T>(callback: (storage: Storage) => T): T | undefined {
  try {
    return callback(sessionStorage);
  } catch {
    return undefined;
  }
}

/** Reads a record that survives a reload and that no other tab sees. */
export function readTabState(key: string): Record<string, unknown> | undefined {
  const record = parseJson(useSessionStorage((storage) => storage.getItem(key)) ?? '');
  return isRecord(record) ? record : undefined;
}

/** Writes the record, or removes it when `record` is undefined. */
export function writeTabState(key: string, record: object | undefined): void {
  useSessionStorage((storage) =>
    record ? storage.setItem(key, JSON.stringify({ version, ...record })) : storage.removeItem(key),
  );
}
