import { isRecord, parseJson } from '../utils/json.js';
import {
  mayBeInlineToolCall,
  thinkEndTag,
  thinkStartTag,
  toolCallStartTag,
  type InlineToolCall,
  type ParsedReplyText,
} from './reply-markup.js';

/**
 * Whether the `</think>` at `index` ends reasoning whose opening tag was in the prompt. Such a tag
 * starts a line, follows a sentence or adjoins a word. A mention has a space or a quote before it.
 */
function isReasoningEnd(text: string, index: number): boolean {
  const before = text.slice(Math.max(0, index - 20), index);
  const after = text.slice(index + thinkEndTag.length, index + 20);
  return (
    /(^|[\n.!?。！？]) ?$|[\p{Ll}\p{Lu}\d)]$/u.test(before) &&
    !/[:：]\s*$/.test(before) &&
    !/^( \p{Ll}|[.,;:!?)、。])/u.test(after)
  );
}

/** Extracts `<think>` reasoning. Some chat templates put the start tag in the prompt, not the reply. */
function splitReasoning(fullText: string, mayStartInReasoning: boolean) {
  const text = fullText.trimStart();
  const hasStartTag = text.startsWith(thinkStartTag);
  let endIndex = text.indexOf(thinkEndTag);
  while (!hasStartTag && endIndex >= 0 && !isReasoningEnd(text, endIndex))
    endIndex = text.indexOf(thinkEndTag, endIndex + 1);
  const before = text.slice(
    hasStartTag ? thinkStartTag.length : 0,
    endIndex < 0 ? undefined : endIndex,
  );
  const isInCodeSpan = (before.match(/`+|~{3,}/g)?.length ?? 0) % 2 === 1;
  const isAnswer = hasStartTag
    ? endIndex < 0 && before.startsWith(' ')
    : !mayStartInReasoning || endIndex < 0 || isInCodeSpan || before.includes(thinkStartTag);
  if (isAnswer) return { reasoning: '', text: fullText };
  return {
    reasoning: before.trim(),
    text: endIndex < 0 ? '' : text.slice(endIndex + thinkEndTag.length).trimStart(),
  };
}

/** Whether JSON outside tags is a call, as opposed to a tool's name, description or schema. */
function hasCallShape(call: Record<string, unknown>): boolean {
  const value = call.arguments ?? call.parameters;
  const args = typeof value === 'string' ? parseJson(value) : value;
  return (
    isRecord(args) &&
    !(args.type === 'object' && 'parameters' in call) &&
    Object.keys(call).every((key) => /^(name|arguments|parameters|id|type)$/.test(key))
  );
}

/** Parses a reply that consists only of calls. Untagged JSON counts only if it names one of `toolNames`. */
function parseInlineToolCalls(
  text: string,
  toolNames: readonly string[],
): InlineToolCall[] | undefined {
  const trimmed = text.trim();
  if (!mayBeInlineToolCall(trimmed)) return undefined;
  const isTagged = trimmed.startsWith(toolCallStartTag);
  const isToolName = (name: unknown) =>
    typeof name === 'string' && (isTagged ? toolNames.length > 0 : toolNames.includes(name));
  const parts = isTagged
    ? trimmed.split(/<\/?tool_call>/).filter((part) => part.trim())
    : [trimmed];
  const calls = parts
    .flatMap(parseJson)
    .map((call) =>
      isRecord(call) && isToolName(call.name) && (isTagged || hasCallShape(call))
        ? { name: call.name as string, args: call.arguments ?? call.parameters }
        : undefined,
    );
  return calls.length && calls.every((call) => call !== undefined) ? calls : undefined;
}

/** Separates the complete text of a reply into its answer, inline reasoning and inline tool calls. */
export function parseReplyMarkup(
  fullText: string,
  toolNames: readonly string[],
  hasSeparateReasoning: boolean,
): ParsedReplyText {
  const { text, reasoning } = splitReasoning(fullText, !hasSeparateReasoning);
  const calls = parseInlineToolCalls(text, toolNames);
  return { text: calls || !text.trim() ? '' : text, reasoning, calls: calls ?? [] };
}
