import { FunctionTool, type AnyTool } from '../../tools/function-tool.js';
import type { Schema } from '../../tools/schema.js';
import { createValidationOnlySchema } from '../validation-only-schema.js';
import type { LangChainTool } from '../../tools/tool-like.js';
import { createId } from '../../utils/ids.js';
import { isRecord, toText } from '../../utils/json.js';

export async function convertLangChainTool(tool: LangChainTool): Promise<AnyTool> {
  const { name, description, schema, returnDirect } = tool;
  return new FunctionTool({
    name,
    description,
    // The tool parses its own input, and a transform must apply only once.
    inputSchema: schema ? await createValidationOnlySchema(schema as Schema) : undefined,
    resultMode: returnDirect ? 'terminal' : 'continue',
    responseFormat: 'content-and-artifact',
    async execute(args, config) {
      // Invoked with a tool call, LangChain returns a ToolMessage, which includes the artifact.
      const toolCall = { type: 'tool_call', id: createId(), name, args };
      const message = await tool.invoke(toolCall as never, config as never);
      if (!isRecord(message) || !('tool_call_id' in message)) return [message];
      if (message.status === 'error') throw new Error(toText(message.content));
      return [message.content, message.artifact];
    },
  });
}
