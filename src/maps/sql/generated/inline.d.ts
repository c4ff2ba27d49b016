// scripts/build-workers.js writes the other files of this directory.

/** The text of `sql-worker.js`. */
export const workerSource: string;
/** The bytes of `sqlite3.wasm`. */
export const moduleBase64: string;
