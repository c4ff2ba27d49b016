import { once } from 'node:events';
import { createServer } from 'node:http';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const tools = [
  { name: 'layers.list', annotations: { readOnlyHint: true } },
  { name: 'fails' },
  { name: 'hangs' },
].map((tool) => ({ ...tool, inputSchema: { type: 'object' } }));

/** An MCP server on loopback, built with the official SDK. It lists one tool per page. */
export async function startMcpServer() {
  const calls = [];
  const sessions = new Map();

  async function openSession() {
    const server = new Server({ name: 'test', version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
      const pageIndex = Number(params?.cursor ?? 0);
      return {
        tools: [tools[pageIndex]],
        nextCursor: tools[pageIndex + 1] && String(pageIndex + 1),
      };
    });
    server.setRequestHandler(CallToolRequestSchema, async ({ params: { name } }, { signal }) => {
      calls.push(name);
      if (name === 'hangs') await once(signal, 'abort').then(() => calls.push('cancelled'));
      return {
        isError: name === 'fails',
        content: [{ type: 'text', text: name === 'fails' ? 'The disk is full' : 'roads, rivers' }],
      };
    });
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (id) => sessions.set(id, transport),
    });
    await server.connect(transport);
    return transport;
  }

  const httpServer = createServer(async (request, response) => {
    for (const name of ['allow-origin', 'allow-headers', 'expose-headers'])
      response.setHeader(`access-control-${name}`, '*');
    if (request.method === 'OPTIONS') return response.writeHead(204).end();
    const id = request.headers['mcp-session-id'];
    const transport = id ? sessions.get(id) : await openSession();
    return transport ? transport.handleRequest(request, response) : response.writeHead(404).end();
  });
  await once(httpServer.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${httpServer.address().port}/mcp`,
    calls,
    sessions,
    close: () => httpServer.close().closeAllConnections(),
  };
}
