import { AssistantError, getErrorMessage } from '../utils/errors.js';
import type { JsonSchema, NewResource, SharedState, ToolWarning } from '../conversation/types.js';
import type { MaybePromise } from '../utils/async.js';
import { isRecord } from '../utils/json.js';
import { toParameters } from './parameters.js';
import { getRunLink, type RunConfig } from './run-config.js';
import {
  createValidator,
  parseWithValidator,
  type Schema,
  type SchemaValidator,
} from './schema.js';

export type FunctionToolExecute<In, Out> = (input: In, config?: RunConfig) => MaybePromise<Out>;

export interface Artifact<Value = unknown> {
  value?: Value;
  sharedResourceAdditions?: NewResource[];
  sharedStatePatch?: SharedState;
  /** Qualifications of the result, for both the model and the user. */
  warnings?: ToolWarning[];
}

/** With `responseFormat: 'content-and-artifact'`: text for the model, and data for the app. */
export type AgentToolResponse<Value = unknown> = [content: string, artifact: Artifact<Value>];

/** The definition of a tool that is sent to the model. */
export interface ToolSpec {
  name: string;
  description: string;
  parameters: JsonSchema;
}

export interface ToolRequest<In = unknown> {
  input: In;
  /** The same as `input`. A middleware may replace either. */
  args: In;
  /** The input before its schema's transforms. Absent once a middleware has replaced the input. */
  unparsed?: unknown;
  tool: Pick<FunctionTool, 'name' | 'description' | 'inputSchema'>;
  config?: RunConfig;
}

/** Wraps a tool call. `handler` may change the request, or return a result without calling `next`. */
export interface ToolMiddleware<In = unknown, Out = unknown> {
  name: string;
  handler(
    request: ToolRequest<In>,
    next: (request?: ToolRequest<In>) => Promise<Out>,
  ): MaybePromise<Out>;
}

export interface FunctionToolOptions<In, Out> {
  /** 1 to 64 letters, digits, `_` and `-`. */
  name: string;
  /** Tells the model what the tool does and when to call it. */
  description: string;
  /** Validates the arguments. Without it, the tool takes none. */
  inputSchema?: Schema<In>;
  /** Narrows the schema sent to the model, for example to existing layer names. Called once per run. It does not affect validation. */
  narrowInput?(schema: JsonSchema, config: RunConfig): MaybePromise<JsonSchema>;
  /** Validates the result of `execute`. */
  outputSchema?: Schema;
  execute(input: In, config?: RunConfig): MaybePromise<Out>;
  /** `terminal` ends the run with the result as the reply, which saves a model call. */
  resultMode?: 'continue' | 'terminal';
  /** The tool has no side effects, even on the map's view. With `smallModel`, a trigger may then force a call. */
  readOnly?: boolean;
  responseFormat?: 'content-and-artifact';
  /** The first middleware is the outermost. */
  middlewares?: ToolMiddleware<NoInfer<In>, NoInfer<Out>>[];
}

export interface ToolOutput {
  content: unknown;
  artifact?: Artifact;
}

/** A `FunctionTool` of any input and output type. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- `unknown` would reject every typed tool
export type AnyTool = FunctionTool<any, any>;

/** Applies a middleware's changes to `request`. The middleware may have replaced `input` or `args`. */
function mergeRequests<In>(request: ToolRequest<In>, changed: ToolRequest<In>): ToolRequest<In> {
  const input = changed.input === request.input ? (changed.args ?? changed.input) : changed.input;
  const unparsed = input === request.input ? request.unparsed : undefined;
  return { ...request, ...changed, input, args: input, unparsed };
}

/** A function that a model can call, with validated arguments. */
export class FunctionTool<In = Record<string, unknown>, Out = unknown> {
  readonly name: string;
  readonly description: string;
  readonly inputSchema?: Schema;
  readonly outputSchema?: Schema;
  readonly execute: FunctionToolExecute<In, Out>;
  readonly resultMode: 'continue' | 'terminal';
  readonly readOnly: boolean;
  readonly responseFormat?: 'content-and-artifact';
  middlewares: ToolMiddleware<In, Out>[];
  readonly #narrowInput?: FunctionToolOptions<In, Out>['narrowInput'];
  readonly #validators: { arguments?: SchemaValidator; result?: SchemaValidator } = {};
  #parameters?: JsonSchema;

  /** @throws `AssistantError` with code `bad-tool` if `name` or `execute` is invalid. */
  constructor(options: FunctionToolOptions<In, Out>) {
    if (!/^[\w-]{1,64}$/.test(options.name ?? '')) {
      throw new AssistantError(
        'bad-tool',
        `Invalid tool name "${options.name}": expected 1 to 64 letters, digits, "_" and "-".`,
      );
    }
    if (typeof options.execute !== 'function') {
      throw new AssistantError('bad-tool', `Tool "${options.name}" requires an execute function.`);
    }
    this.name = options.name;
    this.description = options.description ?? '';
    this.inputSchema = options.inputSchema;
    this.outputSchema = options.outputSchema;
    this.#narrowInput = options.narrowInput;
    this.execute = options.execute;
    this.resultMode = options.resultMode ?? 'continue';
    this.readOnly = options.readOnly ?? false;
    this.responseFormat = options.responseFormat;
    this.middlewares = [...(options.middlewares ?? [])];
  }

  /**
   * Resolves to the definition that is sent to the model.
   *
   * @param config - The run for which to apply `narrowInput`. Without it, the schema is not narrowed.
   */
  async spec(config?: RunConfig): Promise<ToolSpec> {
    const { name, description, inputSchema = { type: 'object', properties: {} } } = this;
    this.#parameters ??= await toParameters(inputSchema);
    const parameters =
      config && this.#narrowInput
        ? await this.#narrowInput(this.#parameters, config)
        : this.#parameters;
    return { name, description, parameters };
  }

  /**
   * Validates `rawInput`, passes it through the middlewares and runs the tool.
   *
   * @param beforeExecute - Called after the middlewares, while the call has had no effect yet.
   * @returns The validated result, and its artifact if `responseFormat` is set.
   * @throws `AssistantError` with code `bad-arguments` for invalid input or `bad-tool` for an invalid
   * result, or the error of a middleware or `execute`.
   */
  async call(
    rawInput: unknown,
    config?: RunConfig,
    beforeExecute?: (input: In) => MaybePromise<void>,
  ): Promise<ToolOutput> {
    const dispatch = async (request: ToolRequest<In>, middlewareIndex: number): Promise<Out> => {
      const middleware = this.middlewares[middlewareIndex];
      if (middleware) {
        return middleware.handler(request, (changedRequest = request) =>
          dispatch(mergeRequests(request, changedRequest), middlewareIndex + 1),
        );
      }
      await beforeExecute?.(request.input);
      request.config?.signal?.throwIfAborted();
      return this.execute(request.input, request.config);
    };
    const { input, unparsed } = await this.#parseInput(rawInput);
    return this.#parseResult(
      await dispatch({ input, args: input, unparsed, tool: this, config }, 0),
    );
  }

  /** Returns the tool with the interface of a LangChain tool. `invoke` accepts arguments or a tool call. */
  getTool() {
    return {
      name: this.name,
      description: this.description,
      schema: this.inputSchema,
      invoke: async (input?: unknown, config?: RunConfig) => {
        const isToolCall = isRecord(input) && input.type === 'tool_call' && 'args' in input;
        const { content, artifact } = await this.call(isToolCall ? input.args : input, config);
        getRunLink(config)?.addWarnings(artifact?.warnings ?? []);
        return content;
      },
    };
  }

  async #parseInput(rawInput: unknown): Promise<{ input: In; unparsed: unknown }> {
    try {
      return { input: (await this.#parse('arguments', rawInput ?? {})) as In, unparsed: rawInput };
    } catch (error) {
      const { repairInput } = await import('./repair-input.js');
      const unparsed = await repairInput(this.inputSchema as Schema, rawInput, error);
      return { input: (await this.#parse('arguments', unparsed)) as In, unparsed };
    }
  }

  async #parseResult(result: Out): Promise<ToolOutput> {
    if (this.responseFormat !== 'content-and-artifact' || !Array.isArray(result))
      return { content: await this.#parse('result', result) };

    const [content, artifact] = result as unknown as AgentToolResponse;
    // `outputSchema` may describe the artifact's value, the tuple or the content.
    const errors = [];
    for (const candidate of [artifact?.value, result, content]) {
      try {
        await this.#parse('result', candidate);
        return { content, artifact };
      } catch (error) {
        errors.push(error);
      }
    }
    throw errors[0];
  }

  async #parse(part: 'arguments' | 'result', value: unknown): Promise<unknown> {
    const isResult = part === 'result';
    const schema = isResult ? this.outputSchema : this.inputSchema;
    if (!schema) return value;
    try {
      this.#validators[part] ??= await createValidator(schema);
      return await parseWithValidator(this.#validators[part], value);
    } catch (cause) {
      const message = `Invalid ${part} of ${this.name}. ${getErrorMessage(cause)}`;
      throw isResult
        ? new AssistantError('bad-tool', `${message}\nThe tool did run.`, { cause })
        : new AssistantError('bad-arguments', message, { cause });
    }
  }
}
