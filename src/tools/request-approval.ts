import { AssistantError } from '../utils/errors.js';
import { cloneJson, toStableJson } from '../utils/json.js';
import type { ToolRequest } from './function-tool.js';
import {
  createInterruptRequest,
  declinedCallMessage,
  requestUserInput,
  type UiInterrupt,
} from './interrupts.js';
import { getRunLink } from './run-config.js';
import { restoreUnappliedEdits } from './unapplied-edits.js';

type Arguments = Record<string, unknown>;

/** The form's answer is parsed again, so its initial values are those before any transform. */
function getInitialValues({ tool, unparsed, config }: ToolRequest, args: Arguments): Arguments {
  const link = getRunLink(config);
  const unparsedEntries = Object.entries(unparsed ?? {}).filter(([, value]) => value !== null);
  const values = { ...args, ...Object.fromEntries(unparsedEntries) };
  return restoreUnappliedEdits(values, tool.name, link?.callId, link?.getMessages() ?? []);
}

/**
 * Shows `interrupt` for a tool call. Resolves to the request to continue with, which has the answer
 * and any edited arguments. Rejects with code `declined` if the answer is `false`.
 */
export async function requestApproval<In>(
  request: ToolRequest<In>,
  interrupt: Partial<UiInterrupt> & { id: string },
): Promise<ToolRequest<In>> {
  const { tool, config } = request;
  const args = cloneJson(request.input) as Arguments;
  const isEditable = interrupt.kind === 'form' && !interrupt.schema;
  const interruptRequest = await createInterruptRequest(
    isEditable
      ? {
          values: getInitialValues(request, args),
          ...interrupt,
          schema: tool.inputSchema ?? { type: 'object' },
        }
      : interrupt,
    { tool: { name: tool.name, args, ...(isEditable && { editable: true }) }, resumable: true },
  );

  const payload = await requestUserInput(interruptRequest, config);
  if (payload === false) throw new AssistantError('declined', declinedCallMessage);

  const link = getRunLink(config);
  if (isEditable && link?.callId && toStableJson(payload) !== toStableJson(args))
    link.emit({ type: 'tool-edited', callId: link.callId, args: cloneJson(payload) as Arguments });

  const input = isEditable ? (payload as In) : request.input;
  const agentId = interrupt.agentId ?? config?.configurable?.agentId ?? '';
  const configurable = {
    ...config?.configurable,
    hitlResponse: { id: interrupt.id, agentId, payload },
  };
  return { ...request, input, args: input, config: { ...config, configurable } };
}
