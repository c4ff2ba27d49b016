/** The text of `unzip-worker.js`. scripts/build-workers.js writes both files. */
export const workerSource: string;
