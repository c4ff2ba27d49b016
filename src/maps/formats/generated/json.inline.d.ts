/** The text of `json-worker.js`. scripts/build-workers.js writes both files. */
export const workerSource: string;
