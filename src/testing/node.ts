export * from './index.js';
export { startMockEndpoint } from './mock-endpoint.js';
export type { MockEndpoint, MockReply, MockRequest } from './mock-endpoint.js';
