import type { ServerResponse } from 'node:http';
import type { StatusFeed } from './status.js';

export interface BackendRequest {
  /** What follows `/v1/`. */
  path: string;
  body: Record<string, unknown>;
  response: ServerResponse;
  /** Aborts when the client disconnects. */
  signal: AbortSignal;
}

/** Serves model requests from another endpoint or from the local model. */
export interface Backend {
  status: StatusFeed;
  paths: string[];
  handleRequest(call: BackendRequest): Promise<void>;
  close(): void;
}
