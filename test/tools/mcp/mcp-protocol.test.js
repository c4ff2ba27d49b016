import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import {
  Assistant,
  closeMcpServers,
  configure,
  LLMAgent,
  mcpTools,
  mcpToSkill,
  SkillAgent,
} from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { getToolCalls, createSkillLoader } from '../../helpers/map-app.js';

const modernVersion = '2026-07-28';
const createTextResult = (text) => ({ content: [{ type: 'text', text }] });

/** A loopback MCP server with one tool, `search`. `state.interceptCall` replaces a call's response. */
async function startServer({
  result = createTextResult('found'),
  isModern,
  probeStatus = 400,
} = {}) {
  const state = { sessionId: 'first', callCount: 0, interceptCall: undefined };
  const capabilities = { tools: {} };
  const httpServer = createServer(async (request, response) => {
    response.setHeader('connection', 'close');
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    const send = (body, status = 200) =>
      response
        .writeHead(status, {
          'content-type': 'application/json',
          ...(!isModern && { 'mcp-session-id': state.sessionId }),
        })
        .end(JSON.stringify({ jsonrpc: '2.0', id, ...body }));
    const sendResult = (fields) =>
      send({
        result: {
          ...fields,
          ...(isModern && { resultType: 'complete', ttlMs: 0, cacheScope: 'private' }),
        },
      });
    const sendError = (status) => send({ error: { code: -32000, message: 'Bad Request' } }, status);

    if (isModern && request.headers['mcp-protocol-version'] !== modernVersion)
      return sendError(400);
    if (method === 'server/discover')
      return isModern
        ? sendResult({ supportedVersions: [modernVersion], capabilities })
        : sendError(probeStatus);
    if (method === 'initialize')
      return sendResult({
        protocolVersion: params.protocolVersion,
        capabilities,
        serverInfo: { name: 'test', version: '1' },
      });
    if (!isModern && request.headers['mcp-session-id'] !== state.sessionId) return sendError(400);
    if (id === undefined) return response.writeHead(202).end();
    if (method === 'tools/list')
      return sendResult({ tools: [{ name: 'search', inputSchema: { type: 'object' } }] });
    state.callCount++;
    return state.interceptCall ? state.interceptCall(response) : sendResult(result);
  });
  await once(httpServer.listen(0, '127.0.0.1'), 'listening');
  const { port } = httpServer.address();
  const stop = () => httpServer.close().closeAllConnections();
  onTestFinished(async () => {
    await closeMcpServers();
    stop();
  });
  const restart = () => once(httpServer.listen(port, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${port}/mcp`, state, stop, restart };
}

async function connectSearch(url) {
  const [tool] = await mcpTools(url, { trust: true });
  return () => tool.getTool().invoke({});
}

it.each([
  ['Found 2.', 'Found 2.\n{"ids":[4,7]}'],
  ['{ "ids": [4, 7] }', '{ "ids": [4, 7] }'],
])('gives the model the text %j and structuredContent, each once', async (text, expected) => {
  const result = { ...createTextResult(text), structuredContent: { ids: [4, 7] } };
  const search = await connectSearch((await startServer({ result })).url);
  expect(await search()).toBe(expected);
});

it.each([
  [`supports only MCP ${modernVersion}`, { isModern: true }],
  ['answers the version probe with HTTP 500', { probeStatus: 500 }],
])('connects to a server that %s', async (_, options) => {
  const search = await connectSearch((await startServer(options)).url);
  expect(await search()).toBe('found');
});

describe('a failing server', () => {
  it('is reconnected when it answers an old session with 400, and each call runs once', async () => {
    const { url, state } = await startServer();
    const search = await connectSearch(url);
    state.sessionId = 'second';
    expect(await Promise.all([search(), search()])).toEqual(['found', 'found']);
    expect(state.callCount).toBe(2);
  });

  it('is identified in the error while it is down, and is used again after a restart', async () => {
    const { url, stop, restart } = await startServer();
    const search = await connectSearch(`${url}?key=secret`);
    stop();
    await expect(search()).rejects.toThrow(
      `${url} failed to run "search": it is unreachable. The tool did not run.`,
    );
    await restart();
    expect(await search()).toBe('found');
  });

  const openStream = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' });
  const sendPage = (status) => (response) =>
    response.writeHead(status, { 'content-type': 'text/html' }).end('<html>Oops</html>');

  describe.each([false, true])('with isModern %s', (isModern) => {
    it.each([
      ['answers 500 with HTML', sendPage(500)],
      ['answers 200 with HTML', sendPage(200)],
      ['drops the connection', (response) => response.destroy()],
      ['ends the stream early', (response) => openStream(response).end()],
      [
        'drops the stream',
        (response) => openStream(response).write(':\n\n', () => response.destroy()),
      ],
    ])(
      'has an unknown outcome when it %s, and the call is not repeated',
      async (_, interceptCall) => {
        const { url, state } = await startServer({ isModern });
        const search = await connectSearch(url);
        state.interceptCall = interceptCall;
        const error = await search().catch((thrown) => thrown);
        expect(error).toMatchObject({ code: 'bad-tool', message: expect.stringContaining(url) });
        expect(error.message).toContain('outcome is unknown');
        expect(error.message).not.toContain('<html>');
        expect(state.callCount).toBe(1);
        state.interceptCall = undefined;
        expect(await search()).toBe('found');
      },
    );
  });
});

describe('two servers with a tool of one name', () => {
  const names = ['docs', 'parcels'];
  const trust = true;

  it.each([
    [
      'in tools',
      async () => ({
        tools: (await Promise.all(names.map((name) => mcpTools(name, { trust })))).flat(),
      }),
    ],
    [
      'in skills',
      () => ({
        skills: names.map((name) => mcpToSkill({ name, server: name, tool: 'search', trust })),
      }),
    ],
  ])('are both reachable %s', async (_, createOptions) => {
    const servers = {};
    for (const name of names) {
      const { url } = await startServer({ result: createTextResult(name) });
      servers[name] = url;
    }
    configure({ mcpServers: { ...servers } });
    const options = await createOptions();
    const agent = new SkillAgent({
      name: 'A',
      skillLoaders: [createSkillLoader('both', 'search')],
      ...options,
    });
    const model = scriptedModel([
      ...names.map((name) => callsTool(`search_${name}`)),
      says('Done.'),
    ]);
    const reply = await new Assistant({ model, agents: [agent] }).send('/both');
    expect(getToolCalls(reply).map(({ result }) => result)).toEqual(names);
  });

  it('are both reachable in an LLMAgent', async () => {
    const tools = [];
    for (const name of names) {
      const { url } = await startServer({ result: createTextResult(name) });
      configure({ mcpServers: { [name]: url } });
      tools.push(...(await mcpTools(name, { trust })));
    }
    const model = scriptedModel([
      ...names.map((name) => callsTool(`search_${name}`)),
      says('Done.'),
    ]);
    const agents = [new LLMAgent({ name: 'A', prompt: 'Search.', tools })];
    const reply = await new Assistant({ model, agents }).send('Search both');
    expect(getToolCalls(reply).map(({ result }) => result)).toEqual(names);
  });
});
