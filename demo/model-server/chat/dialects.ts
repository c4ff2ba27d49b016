import type { Turn } from './engine.js';
import type { Call, ChatRequest, Message, Tool } from './request.js';

export const callTag = '<tool_call>';

/** How a family of models was trained to see tools, write calls and read results. */
export interface Dialect {
  /** The text before, between and after calls. `start` begins with `callTag`. */
  callDelimiters: { start: string; between: string; end: string };
  /** The maximum number of calls in one reply. */
  maxCalls: number;
  /** Whether the model generates usable text while tools are in its prompt. */
  supportsTextWithTools: boolean;
  /** Whether to offer tools at this point, when the request leaves the choice to the model. */
  mayCall(request: ChatRequest): boolean;
  /** Builds the prompt turns, with the definitions of `tools`. */
  buildTurns(request: ChatRequest, tools: Tool[]): Turn[];
}

/** JSON with the spaces that Python writes, as in the models' training data. */
const toSpacedJson = (value: unknown) =>
  JSON.stringify(value, (key, item) => (key === '$schema' ? undefined : item), 1)
    .replace(/,\n */g, ', ')
    .replace(/\n */g, '');

const serializeTool = (tool: Tool) => toSpacedJson({ type: 'function', function: tool });

function serializeCalls(calls: Call[], { start, between, end }: Dialect['callDelimiters']): string {
  const serializedCalls = calls.map(
    (call) => `{"name": ${JSON.stringify(call.name)}, "arguments": ${call.arguments}}`,
  );
  return calls.length ? start + serializedCalls.join(between) + end : '';
}

const joinParagraphs = (...parts: (string | false | undefined)[]) =>
  parts.filter(Boolean).join('\n\n');

/** Merges adjacent turns of one role and drops empty ones, since chat templates expect alternation. */
function mergeAdjacentTurns(turns: Turn[]): Turn[] {
  const merged: Turn[] = [];
  for (const turn of turns.filter(({ text }) => text)) {
    const last = merged.at(-1);
    if (last?.role === turn.role) last.text += `\n${turn.text}`;
    else merged.push({ ...turn });
  }
  return merged;
}

/** The Hermes format, which Qwen is trained on and most other models can follow. */
const hermes: Dialect = {
  callDelimiters: {
    start: `${callTag}\n`,
    between: `\n</tool_call>\n${callTag}\n`,
    end: '\n</tool_call>',
  },
  maxCalls: 4,
  supportsTextWithTools: true,
  mayCall: () => true,
  buildTurns({ system, messages }, tools) {
    // The wording is that of Qwen3's chat template (Apache-2.0): the model was trained on it.
    const toolPrompt = joinParagraphs(
      '# Tools',
      'You may call one or more functions to assist with the user query.',
      `You are provided with function signatures within <tools></tools> XML tags:\n<tools>\n${tools.map(serializeTool).join('\n')}\n</tools>`,
      `For each function call, return a json object with function name and arguments within <tool_call></tool_call> XML tags:\n<tool_call>\n{"name": <function-name>, "arguments": <args-json-object>}\n</tool_call>`,
    );
    return mergeAdjacentTurns([
      { role: 'system', text: joinParagraphs(system, tools.length > 0 && toolPrompt) },
      ...messages.flatMap(({ role, text, calls }): Turn[] =>
        role === 'tool'
          ? [{ role: 'user', text: `<tool_response>\n${text}\n</tool_response>` }]
          : [text, serializeCalls(calls, this.callDelimiters)].map((part) => ({
              role,
              text: part,
            })),
      ),
    ]);
  },
};

/** Splits the messages into the history, the latest user message, and the calls and results after it. */
function splitHistory(messages: Message[]) {
  const userIndex = messages.findLastIndex(({ role }) => role === 'user');
  const laterMessages = messages.slice(userIndex + 1);
  return {
    earlier: messages.slice(0, Math.max(0, userIndex)),
    userText: messages[userIndex]?.text ?? '',
    calledToolNames: laterMessages.flatMap(({ calls }) => calls.map(({ name }) => name)),
    results: laterMessages.filter(({ role }) => role === 'tool').map(({ text }) => text),
  };
}

/** Renders an earlier answer as its call to an offered tool, so that a follow-up can modify the call. */
function buildEarlierTurns(
  messages: Message[],
  tools: Tool[],
  delimiters: Dialect['callDelimiters'],
): Turn[] {
  let isShownAsCall = false;
  return messages.flatMap(({ role, text, calls }): Turn[] => {
    if (role === 'user') isShownAsCall = false;
    if (role === 'tool' || isShownAsCall) return [];
    const offeredCalls = calls.filter((call) => tools.some(({ name }) => name === call.name));
    isShownAsCall = offeredCalls.length > 0;
    return [{ role, text: isShownAsCall ? serializeCalls(offeredCalls, delimiters) : text }];
  });
}

const hasFailed = (results: string[]) => /^(Error:|The user declined)/.test(results.at(-1) ?? '');

/** Omits the runtime context and resource ids, which the model would repeat in its answer. */
function buildAnswerPrompt(userText: string, results: string[]): string {
  const requestText = userText.replace(/^.*\n<context>\n[^]*?\n<\/context>\s*/, '');
  const result = results.join('\n').replace(/\nShared resource .*/g, '');
  // Instructed to answer an imperative, the model repeats it.
  const task = requestText.includes('?') ? 'Answer' : 'Tell me what was done or found,';
  const instruction = hasFailed(results)
    ? 'It was not done. In one sentence, tell me that it was not done and why.'
    : `${task} in plain words, using only this result.`;
  return joinParagraphs(requestText, `Result:\n${result}`, instruction);
}

/**
 * SmolLM2 was trained to turn a question into calls, and never on their results: shown its own
 * call, it repeats it. So it sees results as part of the question, and answers with no tools shown.
 */
const smolLm: Dialect = {
  callDelimiters: { start: `${callTag}[`, between: ', ', end: ']</tool_call>' },
  // Given room for more, it adds calls that nobody asked for.
  maxCalls: 1,
  supportsTextWithTools: false,
  mayCall({ messages, tools }) {
    const { calledToolNames, results } = splitHistory(messages);
    const words = results.at(-1)?.split(/[^\w-]+/);
    // After a result it calls again only when that result points to another tool.
    return (
      !words || tools.some(({ name }) => !calledToolNames.includes(name) && words.includes(name))
    );
  },
  buildTurns({ system, messages }, tools) {
    const { earlier, userText, results } = splitHistory(messages);
    // The wording is that of SmolLM2's model card (Apache-2.0): the model was trained on it.
    const toolPrompt = joinParagraphs(
      'You are an expert in composing functions. You are given a question and a set of possible functions. \nBased on the question, you will need to make one or more function/tool calls to achieve the purpose. \nIf none of the functions can be used, point it out and refuse to answer. \nIf the given question lacks the parameters required by the function, also point it out.',
      `You have access to the following tools:\n<tools>[${tools.map(serializeTool).join(', ')}]</tools>`,
      `The output MUST strictly adhere to the following format, and NO other text MUST be included.\nThe example format is as follows. Please make sure the parameter type is correct. If no function call is needed, please make the tool calls an empty list '[]'.\n<tool_call>[\n{"name": "func_name1", "arguments": {"argument1": "value1", "argument2": "value2"}},\n... (more tool calls as required)\n]</tool_call>`,
    );
    // Asked why something failed, it would blame the skills that the later paragraphs list.
    const systemText = !tools.length && hasFailed(results) ? system.split('\n\n')[0] : system;
    const role: Turn = {
      role: 'system',
      text: joinParagraphs(systemText, tools.length > 0 && toolPrompt),
    };
    if (results.length && !tools.length)
      return mergeAdjacentTurns([
        role,
        { role: 'user', text: buildAnswerPrompt(userText, results) },
      ]);
    const resultText = results.length > 0 && `Result:\n${results.join('\n')}`;
    return mergeAdjacentTurns([
      role,
      ...buildEarlierTurns(earlier, tools, this.callDelimiters),
      { role: 'user', text: joinParagraphs(resultText, userText) },
    ]);
  },
};

export const getDialect = (modelName: string) => (/smol_?lm2/i.test(modelName) ? smolLm : hermes);
