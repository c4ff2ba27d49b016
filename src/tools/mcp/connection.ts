import {
  Client,
  isJSONRPCRequest,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Transport,
} from '@modelcontextprotocol/client';
import { AssistantError, getErrorMessage } from '../../utils/errors.js';
import { isRecord, toStableJson } from '../../utils/json.js';
import { resolvePageUrl } from '../../utils/url.js';
import { suggestName } from '../../utils/suggest-name.js';
import type { McpServer, McpServerAddress } from './types.js';

interface Connection {
  client: Promise<Client>;
  pendingRequestCount: number;
}

/** After this long with no reply to the version probe, a stdio server counts as pre-2026. */
const stdioProbeTimeoutMs = 15_000;
const connectionLostMessage = 'the connection closed before the response arrived';
const connectFailureCodes = ['ECONNREFUSED', 'ENOTFOUND', 'EAI_AGAIN', 'UND_ERR_CONNECT_TIMEOUT'];

/** The process-wide connection pool, by server key. `closeMcpServers()` empties it. */
const connections = new Map<string, Connection>();

/** Resolves a URL, or a name in `mcpServers`, to a server object. */
export function resolveServer(
  server: McpServerAddress,
  mcpServers: Record<string, McpServerAddress>,
): McpServer {
  if (typeof server !== 'string') return server;
  const resolved = (Object.hasOwn(mcpServers, server) && mcpServers[server]) || server;
  if (typeof resolved !== 'string') return resolved;
  if (resolved.includes('/')) return { url: resolved };
  const hint = suggestName(server, Object.keys(mcpServers));
  throw new AssistantError(
    'bad-settings',
    `No MCP server is named "${server}". Name it in configure({ mcpServers }) or in arc's config, which loadRegistry() reads.${hint}`,
  );
}

/** Equal for servers that share a connection. */
export const getServerKey = (server: McpServer) => toStableJson({ ...server, trust: undefined });

/** The server's command, or its URL without the parts that may contain credentials. */
const formatServer = (server: McpServer) =>
  'url' in server ? server.url.replace(/[?#].*|(?<=\/\/)[^/]*@/g, '') : server.command;

/** Rejects a request whose response stream ends early. The client would wait for its timeout. */
class HttpTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>) {
    if (!isJSONRPCRequest(message) || message.method === 'server/discover')
      return super.send(message, options);
    return super.send(message, {
      ...options,
      onRequestStreamEnd: () => {
        // The client discards this if the request already has its response.
        const error = { code: -32000, message: connectionLostMessage, data: { isLost: true } };
        this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
        options?.onRequestStreamEnd?.();
      },
    });
  }
}

async function createTransport(server: McpServer): Promise<Transport> {
  if ('url' in server)
    return new HttpTransport(resolvePageUrl(server.url), {
      requestInit: { headers: server.headers },
    });
  // A minifier inlines a constant specifier, and the next bundler then resolves Node's modules.
  const specifier = globalThis.process?.versions?.node && '@modelcontextprotocol/client/stdio';
  if (!specifier) throw new Error('a browser cannot start a command, so the server requires a url');
  const stdio = (await import(
    /* @vite-ignore */ /* webpackIgnore: true */ specifier
  )) as typeof import('@modelcontextprotocol/client/stdio');
  const { command, args, env, cwd } = server;
  return new stdio.StdioClientTransport({ command, args, env, cwd });
}

const hasSdkCode = (error: unknown, code: SdkErrorCode) =>
  error instanceof SdkError && error.code === code;

const getHttpStatus = (error: unknown) => (error instanceof SdkHttpError ? error.status : 0);

/** Whether the server itself answered the request with a JSON-RPC error. */
const isServerError = (error: unknown) =>
  error instanceof ProtocolError && !(isRecord(error.data) && error.data.isLost);

const isConnectFailure = (error: unknown): boolean =>
  isRecord(error) &&
  (connectFailureCodes.includes(error.code as string) || isConnectFailure(error.cause));

/** Describes a failure without the response body, which may be a whole HTML page. */
function describeFailure(error: unknown): string {
  const status = getHttpStatus(error);
  if (status) return `it answered HTTP ${status}`;
  if (hasSdkCode(error, SdkErrorCode.ClientHttpUnexpectedContent))
    return 'its response is not JSON or an event stream';
  if (isConnectFailure(error)) return 'it is unreachable';
  if (error instanceof TypeError) return `the network request failed (${error.message})`;
  return getErrorMessage(error).slice(0, 1000).replace(/\.$/, '');
}

async function openClient(server: McpServer, mode: 'auto' | 'legacy'): Promise<Client> {
  const probe = 'url' in server ? undefined : { timeoutMs: stdioProbeTimeoutMs };
  const client = new Client(
    { name: 'assistant-shell', version: '0.1.0' },
    { versionNegotiation: { mode, probe } },
  );
  try {
    await client.connect(await createTransport(server));
    return client;
  } catch (cause) {
    // Some pre-2026 servers answer the probe with HTTP 500, which the client treats as an outage.
    if (mode === 'auto' && hasSdkCode(cause, SdkErrorCode.EraNegotiationFailed))
      return openClient(server, 'legacy');
    throw new AssistantError(
      'bad-tool',
      `Could not connect to the MCP server ${formatServer(server)}: ${describeFailure(cause)}.`,
      { cause },
    );
  }
}

function evictConnection(key: string, connection: Connection): void {
  if (connections.get(key) === connection) connections.delete(key);
}

function getConnection(server: McpServer, key: string): Connection {
  const existing = connections.get(key);
  if (existing) return existing;
  const connection = { client: openClient(server, 'auto'), pendingRequestCount: 0 };
  const evict = () => evictConnection(key, connection);
  connection.client.then((client) => (client.onclose = evict), evict);
  connections.set(key, connection);
  return connection;
}

interface RequestOptions {
  signal?: AbortSignal;
  /** The tool that the request calls. Without it, the request has no side effects. */
  toolName?: string;
}

function createRequestError(server: McpServer, cause: unknown, toolName?: string): AssistantError {
  const status = getHttpStatus(cause);
  const wasRejected = isConnectFailure(cause) || (status >= 400 && status < 500);
  const outcome = wasRejected
    ? ' The tool did not run.'
    : ' The outcome is unknown: the tool may have run. Do not call it again unless the user asks.';
  return new AssistantError(
    'bad-tool',
    `The MCP server ${formatServer(server)} failed to ${toolName ? `run "${toolName}"` : 'list its tools'}: ${describeFailure(cause)}.${toolName && !isServerError(cause) ? outcome : ''}`,
    { cause },
  );
}

/**
 * Runs `request` on the server's pooled connection, which opens on first use and after a failure.
 */
export async function withClient<T>(
  server: McpServer,
  request: (client: Client) => Promise<T>,
  { signal, toolName }: RequestOptions = {},
): Promise<T> {
  const key = getServerKey(server);
  for (let attempt = 1; ; attempt++) {
    const connection = getConnection(server, key);
    const client = await connection.client;
    connection.pendingRequestCount++;
    try {
      return await request(client);
    } catch (error) {
      signal?.throwIfAborted();
      const isTransportError = !isServerError(error) && 'url' in server;
      if (isTransportError) evictConnection(key, connection);
      // The spec prescribes 404 for an unknown session, and many servers send 400. Neither ran the request.
      const canRetry = [400, 404].includes(getHttpStatus(error)) || (isTransportError && !toolName);
      if (attempt > 1 || !canRetry) throw createRequestError(server, error, toolName);
    } finally {
      // Closing earlier would abort the other requests on this connection.
      if (!--connection.pendingRequestCount && connections.get(key) !== connection)
        await client.close();
    }
  }
}

export async function closeConnections(): Promise<void> {
  await Promise.allSettled(
    [...connections.values()].map(async ({ client }) => (await client).close()),
  );
}
