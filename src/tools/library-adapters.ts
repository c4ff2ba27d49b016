import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { JsonSchema } from '../conversation/types.js';

/** Supports the schemas of a library version that lacks Standard Schema or Standard JSON Schema. */
export interface SchemaAdapter {
  supports(schema: object): boolean;
  toJsonSchema(schema: object): Promise<JsonSchema>;
  validate(schema: object, value: unknown): Promise<StandardSchemaV1.Result<unknown>>;
}

/** Supports the tools of another framework. */
export interface ToolAdapter {
  supports(tool: Record<string, unknown>): boolean;
  /** Resolves to an equivalent `FunctionTool`. */
  convert(tool: object): Promise<object>;
}

/**
 * The extension points through which `compat` supports other libraries. The package's entry points
 * set them on import, because a tool or schema can be used without an assistant to inject them.
 */
export const libraryAdapters: { schema?: SchemaAdapter; tool?: ToolAdapter } = {};
