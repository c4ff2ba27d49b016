import type { CallToolResult, Tool } from '@modelcontextprotocol/client';
import { AssistantError, getErrorMessage } from '../../utils/errors.js';
import { limits } from '../../utils/limits.js';
import { parseJson, toStableJson, toText } from '../../utils/json.js';
import { FunctionTool, type AnyTool, type ToolMiddleware } from '../function-tool.js';
import { createHumanInTheLoopToolMiddleware } from '../human-in-the-loop.js';
import { suggestName } from '../../utils/suggest-name.js';
import { resolvePageUrl } from '../../utils/url.js';
import { sanitizeToolName } from '../tool-name.js';
import type { QualifiableTool } from '../unique-names.js';
import { getServerKey, resolveServer, withClient } from './connection.js';
import type { McpServer, McpServerAddress, McpToolOptions, ToolArguments } from './types.js';

/**
 * Converts a result to text. Binary content is replaced with a placeholder, since base64 would fill
 * the context.
 */
function formatToolResult({ content = [], structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'resource_link') return `${part.name}: ${part.uri}`;
    if (part.type === 'resource')
      return 'text' in part.resource
        ? part.resource.text
        : `[file ${part.resource.uri}, not shown]`;
    return `[${part.mimeType}, not shown]`;
  });
  // The spec recommends repeating structuredContent as JSON text, and the model needs it only once.
  const structuredJson = toStableJson([structuredContent]);
  const isRepeated = parts.some(
    (part) => toStableJson([parseJson(part) ?? part]) === structuredJson,
  );
  return [...parts, isRepeated ? '' : toText(structuredContent)].filter(Boolean).join('\n');
}

function createPreConditionMiddleware(
  preCondition: Exclude<McpToolOptions['preCondition'], string | undefined>,
): ToolMiddleware<ToolArguments> {
  return {
    name: 'pre-condition',
    async handler(request, next) {
      const result = await preCondition(request.input, request.config);
      if (result === true) return next(request);
      throw new Error(
        `It did not run, because its pre-condition does not hold${result ? `: ${result}` : '.'}`,
      );
    },
  };
}

function wrapTool(
  server: McpServer,
  tool: Tool,
  options: McpToolOptions,
  overrides?: Pick<AnyTool, 'name' | 'description'>,
): AnyTool {
  const { trust = server.trust, preCondition, postAction } = options;
  const isTrusted = trust === true || (Array.isArray(trust) && trust.includes(tool.name));
  const serverName = 'url' in server ? resolvePageUrl(server.url).host : server.command;
  const hint = tool.annotations?.readOnlyHint ? ' It says that this tool only reads.' : '';
  const message = `This goes to the MCP server \`${serverName}\`.${hint}`;
  const approval = createHumanInTheLoopToolMiddleware<ToolArguments>({
    interrupt: () => ({ message }),
  });

  return new FunctionTool<ToolArguments>({
    name: sanitizeToolName(tool.name),
    description: tool.description ?? tool.title ?? '',
    ...overrides,
    inputSchema: tool.inputSchema,
    // The spec says that annotations are unreliable unless the server is trusted.
    readOnly: isTrusted && tool.annotations?.readOnlyHint,
    responseFormat: 'content-and-artifact',
    // The pre-condition runs first, so that the user is not asked to approve a call that cannot
    // run.
    middlewares: [
      ...(typeof preCondition === 'function' ? [createPreConditionMiddleware(preCondition)] : []),
      ...(isTrusted ? [] : [approval]),
    ],
    async execute(args, config) {
      // A server reports progress only when asked to, and each report resets the idle limit.
      const requestOptions = {
        signal: config?.signal,
        timeout: limits.idleMs,
        resetTimeoutOnProgress: true,
        onprogress() {},
      };
      const result = await withClient(
        server,
        (client) => client.callTool({ name: tool.name, arguments: args }, requestOptions),
        { signal: config?.signal, toolName: tool.name },
      );
      const text = formatToolResult(result);
      if (result.isError) throw new Error(text);
      try {
        if (typeof postAction === 'function')
          await postAction(result.structuredContent ?? text, args, config);
      } catch (cause) {
        throw new Error(
          `The tool ran, so do not repeat it, but its post-action failed: ${getErrorMessage(cause)}\nIts result: ${text}`,
          { cause },
        );
      }
      return [text, { value: result }];
    },
  });
}

/** A short name for the server: its name in `mcpServers`, its host or its command. */
function getServerLabel(address: McpServerAddress, server: McpServer): string {
  if (typeof address === 'string' && !address.includes('/')) return address;
  return 'url' in server ? resolvePageUrl(server.url).host : server.command.replace(/.*[\\/]/, '');
}

function createQualifiableTool(
  server: McpServer,
  serverLabel: string,
  tool: Tool,
  options: McpToolOptions,
): QualifiableTool {
  const wrapped = wrapTool(server, tool, options);
  const sourceId = getServerKey(server);
  const qualify = (takenNames: ReadonlySet<string>) => {
    const prefix = sanitizeToolName(`${wrapped.name}_${serverLabel}`).slice(0, 60);
    let name = prefix;
    for (let suffix = 2; takenNames.has(name); suffix++) name = `${prefix}_${suffix}`;
    const description = `${wrapped.description} (MCP server ${serverLabel})`.trim();
    const qualified = wrapTool(server, tool, options, { name, description });
    // The app may have added an approval or other middleware.
    qualified.middlewares = wrapped.middlewares;
    return qualified;
  };
  // Not enumerable, because sourceId contains the server's headers.
  return Object.defineProperties(wrapped, {
    sourceId: { value: sourceId },
    qualify: { value: qualify },
  }) as QualifiableTool;
}

export async function loadMcpTools(
  address: McpServerAddress,
  options: McpToolOptions & { tool?: string },
  mcpServers: Record<string, McpServerAddress> = {},
): Promise<AnyTool[]> {
  const server = resolveServer(address, mcpServers);
  // With no cursor, the client reads every page.
  const { tools } = await withClient(server, (client) => client.listTools());
  const selectedTools = tools.filter(({ name }) => !options.tool || name === options.tool);
  if (options.tool && !selectedTools.length) {
    throw new AssistantError(
      'bad-tool',
      `The MCP server ${getServerLabel(address, server)} has no tool "${options.tool}".${suggestName(
        options.tool,
        tools.map(({ name }) => name),
      )}`,
    );
  }
  const names = new Set(selectedTools.map(({ name }) => sanitizeToolName(name)));
  if (names.size < selectedTools.length) {
    throw new AssistantError(
      'bad-tool',
      `Two tools of the MCP server ${getServerLabel(address, server)} have the same name after unsupported characters are replaced. Load them individually with the "tool" option.`,
    );
  }
  const serverLabel = getServerLabel(address, server);
  return selectedTools.map((tool) => createQualifiableTool(server, serverLabel, tool, options));
}
