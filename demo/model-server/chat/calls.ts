import { callTag, type Dialect } from './dialects.js';
import { Grammar, toLiteral } from './grammar.js';
import type { Call, ChatRequest, Schema, Tool } from './request.js';

/**
 * The optional arguments that may not be null. A model that cannot write null invents a
 * value, so the grammar allows null for them and `readCalls` removes it.
 */
function getOmittableProperties({ properties, required }: Schema = {}): [string, unknown][] {
  return Object.entries(properties ?? {}).filter(
    ([name, schema]) =>
      !(Array.isArray(required) && required.includes(name)) &&
      !/\bnull\b/.test(JSON.stringify(schema, ['type', 'anyOf', 'oneOf', 'enum', 'const'])),
  );
}

function allowNulls(parameters: Schema = { type: 'object', properties: {} }): Schema {
  const nullable = getOmittableProperties(parameters).map(([name, schema]) => [
    name,
    { anyOf: [schema, { type: 'null' }] },
  ]);
  if (!nullable.length) return parameters;
  const properties = { ...(parameters.properties as Schema), ...Object.fromEntries(nullable) };
  return { ...parameters, properties };
}

/** Returns a prefill and a grammar that constrain the output to valid tool calls. */
export function constrainCalls(
  { tools, mustCall, isSingleCall: oneCall }: ChatRequest,
  dialect: Dialect,
) {
  const { callDelimiters: calls } = dialect;
  const maxCalls = oneCall ? 1 : dialect.maxCalls;
  const grammar = new Grammar();
  const options = tools.map(({ name, parameters }) => ({
    head: `{"name": ${JSON.stringify(name)}, "arguments":`,
    tail: `" " ${grammar.addJsonRule(allowNulls(parameters))} "}"`,
  }));
  const call = grammar.addRule(
    options.map(({ head, tail }) => `${toLiteral(head)} ${tail}`).join('|'),
  );
  const furtherCalls =
    maxCalls > 1 ? `(${toLiteral(calls.between)} ${call}){0,${maxCalls - 1}}` : '';
  const end = toLiteral(calls.end);

  // Fixed text goes in the prefill, since prompt evaluation is several times faster than generation.
  const forcedTool = mustCall && options.length === 1 ? options[0] : undefined;
  if (forcedTool) {
    const root = furtherCalls ? `${forcedTool.tail} ${furtherCalls} ${end}` : forcedTool.tail;
    return { prefill: calls.start + forcedTool.head, grammar: grammar.serialize(root) };
  }
  const start = toLiteral(calls.start.slice(callTag.length));
  const root = `${start} (${call} ${furtherCalls})${mustCall ? '' : '?'} ${end}`;
  return { prefill: callTag, grammar: grammar.serialize(root) };
}

/** Parses and deduplicates the calls in text generated under `constrainCalls`. */
export function readCalls(
  text: string,
  tools: Tool[],
  { callDelimiters: { start, between, end } }: Dialect,
): Call[] {
  const inner = text.slice(start.length, text.endsWith(end) ? -end.length : undefined);
  // `between` is a comma already, or contains a line break, which a JSON string cannot.
  const list = between.includes('\n') ? inner.replaceAll(between, ',') : inner;
  const parsed: { name: string; arguments: Record<string, unknown> }[] = JSON.parse(`[${list}]`);
  const calls = parsed.map(({ name, arguments: args }) => {
    for (const [key] of getOmittableProperties(
      tools.find((tool) => tool.name === name)?.parameters,
    ))
      if (args[key] === null) delete args[key];
    return { name, arguments: JSON.stringify(args) };
  });
  return [...new Map(calls.map((call) => [call.name + call.arguments, call])).values()];
}
