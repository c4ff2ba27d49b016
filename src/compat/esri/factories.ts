import '../register-adapters.js';
import { FunctionTool, type FunctionToolOptions } from '../../tools/function-tool.js';
import { FunctionAgent, LLMAgent } from './agents.js';
import type { FunctionAgentOptions, LLMAgentOptions } from './agent-options.js';
import type { StateValues } from './types.js';
import type { Fields, ObjectSchema, InferValues } from './object-schema.js';

/**
 * Creates an object schema from a map of fields or from JSON Schema.
 *
 * @throws `bad-tool` if a field has an unknown type.
 */
export function createSchema<const Definition extends Fields>(
  fields: Definition,
): Promise<ObjectSchema<InferValues<Definition>>>;
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the tool that takes it states the type
export function createSchema<Value = any>(definition: object): Promise<ObjectSchema<Value>>;
export async function createSchema(definition: object) {
  return (await import('./object-schema.js')).createObjectSchema(definition);
}

/** Resolves to `new FunctionTool(options)`. */
export async function createFunctionTool<In = StateValues, Out = unknown>(
  options: FunctionToolOptions<In, Out>,
) {
  return new FunctionTool(options);
}

/** Resolves to `new LLMAgent(options)`. */
export async function createLLMAgent<In = StateValues, Out = StateValues>(
  options: LLMAgentOptions<In, Out>,
) {
  return new LLMAgent(options);
}

/** Resolves to `new FunctionAgent(options)`. */
export async function createFunctionAgent<In = StateValues, Out = StateValues>(
  options: FunctionAgentOptions<In, Out>,
) {
  return new FunctionAgent(options);
}
