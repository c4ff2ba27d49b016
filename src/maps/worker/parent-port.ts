/** A worker's side of its `WorkerPort`. */
export interface ParentPort<Request, Response> {
  postMessage(response: Response, transfer?: ArrayBuffer[]): void;
  addEventListener(type: 'message', listener: (event: { data: Request }) => void): void;
}

export function getParentPort<Request, Response>(): ParentPort<Request, Response> {
  const nodePort = globalThis.process?.getBuiltinModule('node:worker_threads').parentPort;
  return (nodePort ?? globalThis) as unknown as ParentPort<Request, Response>;
}
