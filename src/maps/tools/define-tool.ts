import type { JsonSchema, ToolWarning } from '../../conversation/types.js';
import { FunctionTool, type AgentToolResponse, type AnyTool } from '../../tools/function-tool.js';
import { getRunLink, type RunConfig } from '../../tools/run-config.js';
import { createStandardSchema, type Schema } from '../../tools/schema.js';
import { getConfiguredMap } from '../catalog/configure-map.js';
import type { MapAdapter } from '../types.js';
import { addWarning, collectWarnings } from '../warnings.js';
import { createArgumentValidator } from './arguments.js';
import { addNameEnums } from './name-enums.js';
import type { TargetInput } from './target-input.js';

interface MapToolOptions<In> {
  name: string;
  description: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  /** Arguments that are accepted but not offered to the model, to keep the prompt short. */
  unlisted?: Record<string, JsonSchema>;
  /** The tool changes neither the map's content nor its view. */
  readOnly?: boolean;
  run(input: In, map: MapAdapter, config?: RunConfig): Promise<string | AgentToolResponse>;
}

/** Creates a provided tool. `run` receives the run's map, and its warnings are added to the result. */
export function defineMapTool<In>({
  name,
  description,
  properties = {},
  required,
  unlisted,
  readOnly,
  run,
}: MapToolOptions<In>): AnyTool {
  const offeredSchema = { type: 'object', properties, ...(required && { required }) };
  const acceptedSchema = { ...offeredSchema, properties: { ...properties, ...unlisted } };
  const takesTarget = Object.hasOwn(properties, 'where');
  const validate = createArgumentValidator(acceptedSchema, Object.keys(properties));
  return new FunctionTool<In, AgentToolResponse>({
    name,
    description,
    inputSchema: createStandardSchema(offeredSchema, validate) as Schema<In>,
    readOnly,
    responseFormat: 'content-and-artifact',
    narrowInput: properties.layerId && addNameEnums,
    async execute(input, runConfig) {
      const warnings: ToolWarning[] = [];
      const config = collectWarnings(runConfig, warnings);
      const map = await getConfiguredMap(config);
      if (takesTarget && getRunLink(config)?.smallModel) {
        const { resolveSharedArea } = await import('./shared-area.js');
        input = resolveSharedArea(input as TargetInput, config) as In;
      }
      const result = await run(input, map, config);
      const [content, artifact] = typeof result === 'string' ? [result, {}] : result;
      for (const warning of artifact?.warnings ?? []) addWarning(config, warning);
      return [content, { ...artifact, warnings }];
    },
  });
}
