import type { Feature, Geometry } from 'geojson';
import { AssistantError } from '../utils/errors.js';
import type { Interrupt, JsonSchema } from '../conversation/types.js';
import { isRecord } from '../utils/json.js';
import { getRunLink, type InterruptRequest, type RunConfig } from './run-config.js';
import { parseWithSchema, toJsonSchema, type Schema } from './schema.js';

const interruptTypesByKind: Record<string, string> = {
  booleanChoice: 'boolean-choice',
  singleSelection: 'single-select',
  multipleSelection: 'multi-select',
  textInput: 'text-input',
  form: 'form',
  mapPick: 'map-pick',
};

/** An interrupt as an app defines it. A custom `kind` is passed through unchanged. */
export interface UiInterrupt {
  id: string;
  agentId: string;
  kind:
    | 'booleanChoice'
    | 'singleSelection'
    | 'multipleSelection'
    | 'textInput'
    | 'form'
    | 'mapPick'
    | (string & {});
  /** The prompt, in Markdown. */
  message?: string;
  /** The options of a selection; `{ pick: 'point' | 'feature', layerId? }` for `mapPick`. */
  metadata?: unknown;
  /** A form's fields. Without it, a tool's form edits that tool's arguments. */
  schema?: Schema;
  /** A form's initial values. */
  values?: Record<string, unknown>;
}

/** The answer to a `mapPick` interrupt. */
export interface MapPickAnswer {
  longitude: number;
  latitude: number;
  layerId?: string;
  feature?: Feature<Geometry | null>;
}

/** The answer's type, by interrupt kind. */
interface InterruptAnswers {
  booleanChoice: boolean;
  singleSelection: string;
  multipleSelection: string[];
  textInput: string;
  mapPick: MapPickAnswer | false;
}

export const declinedCallMessage = 'The user declined, so it did not run.';
export const formatDeclinedRun = (name: string) => `${name} did not run, because you declined.`;

/** Returns the reason why `answer` is invalid for the interrupt's type, if it is. */
function getAnswerError(
  { type, options = [] }: InterruptRequest['interrupt'],
  answer: unknown,
): string | undefined {
  const isOption = (value: unknown) => options.includes(value as string);
  switch (type) {
    case 'boolean-choice':
      return typeof answer === 'boolean' ? undefined : 'Answer with true or false.';
    case 'single-select':
      return isOption(answer) ? undefined : `Choose one of: ${options.join(', ')}.`;
    case 'multi-select':
      return Array.isArray(answer) && answer.every(isOption)
        ? undefined
        : `Choose from: ${options.join(', ')}.`;
    case 'text-input':
      return typeof answer === 'string' ? undefined : 'Answer with text.';
    case 'form':
    case 'map-pick':
      return answer === false || isRecord(answer)
        ? undefined
        : 'Answer with an object, or with false to decline.';
    default:
      return undefined;
  }
}

/** Converts a `UiInterrupt` to its stored form, with a function that validates answers. */
export async function createInterruptRequest(
  { id, kind = 'booleanChoice', message, metadata, schema, values }: Partial<UiInterrupt>,
  { tool, resumable }: { tool?: Interrupt['tool']; resumable: boolean },
): Promise<InterruptRequest> {
  const type = interruptTypesByKind[kind] ?? kind;
  const jsonSchema: JsonSchema | undefined = schema && (await toJsonSchema(schema));
  const options =
    type.endsWith('-select') && Array.isArray(metadata) ? metadata.map(String) : undefined;
  const interrupt = {
    type,
    kind,
    name: id,
    message,
    metadata,
    options,
    tool,
    schema: jsonSchema,
    values,
  };
  return {
    interrupt,
    resumable,
    accept(answer) {
      const errorMessage = getAnswerError(interrupt, answer);
      if (errorMessage) throw new AssistantError('bad-answer', errorMessage);
      return schema && answer !== false ? parseWithSchema(schema, answer) : answer;
    },
  };
}

/** Raises an interrupt in the run that created `config`, and resolves to the accepted answer. */
export function requestUserInput(
  request: InterruptRequest,
  config: RunConfig | undefined,
): Promise<unknown> {
  const link = getRunLink(config);
  if (link) return link.requestUserInput(request);
  throw new AssistantError(
    'bad-settings',
    'This code requests user input, so it must run inside an assistant and pass its config.',
  );
}

/**
 * Requests user input from inside a tool or an agent, and resolves to the answer. Unlike an
 * interrupt from middleware, it expires on a reload, because the code before it may not be safe to
 * repeat. Rejects with `bad-settings` if `config` does not come from a run in an assistant.
 */
export function askPerson<Kind extends keyof InterruptAnswers>(
  interrupt: Partial<UiInterrupt> & { kind: Kind },
  config: RunConfig | undefined,
): Promise<InterruptAnswers[Kind]>;
export function askPerson<Answer = unknown>(
  interrupt: Partial<UiInterrupt>,
  config: RunConfig | undefined,
): Promise<Answer>;
export async function askPerson(
  interrupt: Partial<UiInterrupt>,
  config: RunConfig | undefined,
): Promise<unknown> {
  return requestUserInput(await createInterruptRequest(interrupt, { resumable: false }), config);
}
