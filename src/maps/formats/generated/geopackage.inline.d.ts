/** The text of `geopackage-worker.js`. scripts/build-workers.js writes both files. */
export const workerSource: string;
