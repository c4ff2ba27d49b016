import { isInterruptExpired } from '@ag-ui/client';
import type { Interrupt, Message, ResumeEntry } from '@ag-ui/client';
import type { RunContext } from '../../agents/run-context.js';
import type { JsonSchema } from '../../conversation/types.js';
import { isRecord, parseJson } from '../../utils/json.js';
import {
  requestUserInput,
  createInterruptRequest,
  type UiInterrupt,
} from '../../tools/interrupts.js';

type ProposedCall = { name: string; args: Record<string, unknown>; editable?: boolean };

/** How an interrupt is shown, and how its answer becomes a resume payload. */
interface InputControl extends Pick<
  Partial<UiInterrupt>,
  'kind' | 'metadata' | 'schema' | 'values'
> {
  tool?: ProposedCall;
  /** Converts an answer to the type that `schema` validates. */
  normalizeAnswer?(answer: unknown): unknown;
  toPayload?(answer: unknown): unknown;
  /**
   * The payload for a declined interrupt. If undefined, declining cancels, since the server may
   * ignore the payload.
   */
  declinedPayload?: unknown;
}

/** `setTimeout` fires at once for a longer delay. */
const maxTimeoutMs = 2 ** 31 - 1;
const coreReasons = ['tool_call', 'input_required', 'confirmation'];

const getProperties = (schema: unknown) =>
  (isRecord(schema) && isRecord(schema.properties) ? schema.properties : {}) as Record<
    string,
    JsonSchema | undefined
  >;

function findProposedCall(toolCallId: string, messages: readonly Message[]): ProposedCall {
  const call = messages
    .flatMap((message) => (message.role === 'assistant' && message.toolCalls) || [])
    .findLast(({ id }) => id === toolCallId)?.function;
  if (!call) return { name: toolCallId, args: {} };
  const args = parseJson(call.arguments || '{}');
  return { name: call.name, args: isRecord(args) ? args : { arguments: call.arguments } };
}

/** The protocol's approval payload is `{ approved, editedArgs? }`; `editedArgs` replaces all arguments. */
function createApprovalControl(schema: JsonSchema, tool: ProposedCall): InputControl {
  const argsSchema = getProperties(schema).editedArgs;
  const editableNames = Object.keys(getProperties(argsSchema));
  const declinedPayload = { approved: false };
  if (!editableNames.length) return { declinedPayload, toPayload: () => ({ approved: true }) };
  const fixedArgs = Object.entries(tool.args).filter(([name]) => !editableNames.includes(name));
  return {
    kind: 'form',
    schema: { $defs: schema.$defs, ...argsSchema },
    values: tool.args,
    tool: { ...tool, editable: !fixedArgs.length },
    declinedPayload,
    toPayload: (answer) => ({
      approved: true,
      editedArgs: { ...Object.fromEntries(fixedArgs), ...(answer as object) },
    }),
  };
}

function createControl(schema: JsonSchema | undefined, tool?: ProposedCall): InputControl {
  if (!schema || !Object.keys(schema).length)
    return tool ? { toPayload: () => ({ approved: true }) } : {};
  if (schema.type === 'boolean') return { declinedPayload: false };
  if (schema.type === 'string') {
    return schema.enum
      ? { kind: 'singleSelection', metadata: schema.enum }
      : { kind: 'textInput', schema };
  }
  const required = Array.isArray(schema.required) ? schema.required : [];
  const isApproval =
    getProperties(schema).approved?.type === 'boolean' &&
    required.every((name) => name === 'approved');
  if (tool && isApproval) return createApprovalControl(schema, tool);
  if (schema.type === 'object' || schema.properties) return { kind: 'form', schema };

  // Any other type, such as a number or an array, is the only field of a form.
  const { $defs, ...value } = schema;
  return {
    kind: 'form',
    schema: { type: 'object', properties: { value }, required: ['value'], $defs },
    normalizeAnswer: (answer) => (isRecord(answer) ? answer : { value: answer }),
    toPayload: (answer) => (answer as { value: unknown }).value,
  };
}

export const createCancellation = ({ id }: Interrupt): ResumeEntry => ({
  interruptId: id,
  status: 'cancelled',
});

/** Closes the interrupt's prompt at `expiresAt`. Returns the function that cancels the timer. */
function scheduleExpiry(interrupt: Interrupt, context: RunContext): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const checkExpiry = () => {
    const remainingMs = Date.parse(interrupt.expiresAt ?? '') - Date.now();
    const openInterrupt = context.reply.interrupt;
    if (remainingMs > 0) timer = setTimeout(checkExpiry, Math.min(remainingMs, maxTimeoutMs));
    else if (openInterrupt?.runId === context.runId && openInterrupt.name === interrupt.id)
      context.answerInterrupt(false);
  };
  if (interrupt.expiresAt && !Number.isNaN(Date.parse(interrupt.expiresAt))) checkExpiry();
  return () => clearTimeout(timer);
}

/** Shows a server's interrupt to the user. `messages` contains the tool call that it refers to. */
export async function answerInterrupt(
  interrupt: Interrupt,
  messages: readonly Message[],
  context: RunContext,
): Promise<ResumeEntry> {
  const { id, reason, toolCallId, responseSchema } = interrupt;
  const proposedCall = toolCallId ? findProposedCall(toolCallId, messages) : undefined;
  const control = createControl(responseSchema, proposedCall);
  const { tool = proposedCall, normalizeAnswer, toPayload, declinedPayload } = control;
  const message = interrupt.message ?? (coreReasons.includes(reason) ? undefined : reason);
  const request = await createInterruptRequest(
    { ...control, id, message },
    { tool, resumable: false },
  );
  const accept = (answer: unknown) =>
    answer === false ? answer : request.accept(normalizeAnswer?.(answer) ?? answer);
  if (isInterruptExpired(interrupt)) return createCancellation(interrupt);

  const cancelExpiry = scheduleExpiry(interrupt, context);
  try {
    const answer = await requestUserInput({ ...request, accept }, context.createConfig());
    const payload = answer === false ? declinedPayload : (toPayload?.(answer) ?? answer);
    return payload === undefined
      ? createCancellation(interrupt)
      : { interruptId: id, status: 'resolved', payload };
  } finally {
    cancelExpiry();
  }
}

/** Whether the user did not approve the interrupt's tool call. */
export const isDeclined = ({ status, payload }: ResumeEntry): boolean =>
  status === 'cancelled' || payload === false || (isRecord(payload) && payload.approved === false);
