import type { AgentState } from '../../agents/agent.js';
import { AssistantError, getErrorMessage } from '../../utils/errors.js';
import { isRecord } from '../../utils/json.js';
import { parseWithSchema, toJsonSchema, type Schema } from '../../tools/schema.js';
import type { StateValues } from './types.js';

/**
 * Returns the values that a prompt or schema may refer to: the state, over its execution context.
 */
export const flattenState = (state: AgentState): StateValues => ({
  ...state.agentExecutionContext,
  ...state,
});

export async function getSchemaProperties(schema: Schema | undefined): Promise<StateValues> {
  const properties = schema && (await toJsonSchema(schema)).properties;
  return isRecord(properties) ? properties : {};
}

/**
 * Parses the keys of `values` that `schema` declares. Other keys are omitted, so the schema may be
 * strict.
 */
export async function parseStateKeys(
  schema: Schema | undefined,
  values: StateValues,
  subject: string,
): Promise<StateValues> {
  if (!schema) return {};
  const names = Object.keys(await getSchemaProperties(schema));
  const declaredEntries = names.flatMap((name) => (name in values ? [[name, values[name]]] : []));
  try {
    return (await parseWithSchema(
      schema,
      names.length ? Object.fromEntries(declaredEntries) : values,
    )) as StateValues;
  } catch (cause) {
    throw new AssistantError('agent-failed', `Invalid ${subject}. ${getErrorMessage(cause)}`, {
      cause,
    });
  }
}
