import {
  mayBeInlineToolCall,
  thinkEndTag,
  thinkStartTag,
  toolCallStartTag,
  type ParsedReplyText,
} from './reply-markup.js';

/** Bounds the buffered whitespace, and the prefix that is compared with the markers. */
const maxPrefixChars = 80;

/**
 * Separates an answer from the reasoning and tool calls that small models write inline. During
 * streaming it buffers text that may be either. `finish` parses the full text, so the result does
 * not depend on the chunk boundaries.
 */
export class ReplyTextParser {
  #fullText = '';
  #buffer = '';
  #state: 'start' | 'reasoning' | 'call' | 'answer' = 'start';

  constructor(
    private readonly toolNames: readonly string[],
    private readonly onDelta: (kind: 'text' | 'reasoning', text: string) => void,
  ) {}

  append(text: string): void {
    this.#fullText += text;
    this.#processText(text);
  }

  /** @param hasSeparateReasoning - Whether the endpoint sent reasoning in its own field. */
  async finish(hasSeparateReasoning: boolean): Promise<ParsedReplyText> {
    const text = this.#fullText;
    const mayHaveMarkup =
      text.includes(thinkStartTag) ||
      text.includes(thinkEndTag) ||
      (this.toolNames.length > 0 && mayBeInlineToolCall(text));
    if (!mayHaveMarkup) return { text: text.trim() && text, reasoning: '', calls: [] };
    const { parseReplyMarkup } = await import('./parse-reply-markup.js');
    return parseReplyMarkup(text, this.toolNames, hasSeparateReasoning);
  }

  #processText(text: string): void {
    if (this.#state === 'answer') return this.onDelta('text', text);
    if (this.#state === 'call') return;
    const pendingText = this.#buffer + text;
    this.#buffer = '';
    if (this.#state === 'reasoning') return this.#processReasoning(pendingText);

    const trimmedText = pendingText.trimStart();
    if (!trimmedText) {
      // Leading whitespace is kept, because indentation is significant in Markdown.
      this.#buffer = pendingText.slice(-maxPrefixChars);
      return;
    }
    const prefix = trimmedText.slice(0, maxPrefixChars).replace(/\s/g, '');
    const callMarkers = this.toolNames.length ? [toolCallStartTag, '{"name"', '[{"name"'] : [];
    const mayStartWith = (marker: string) => prefix.startsWith(marker) || marker.startsWith(prefix);
    if (trimmedText.startsWith(thinkStartTag)) {
      this.#state = 'reasoning';
      this.#processReasoning(trimmedText.slice(thinkStartTag.length));
    } else if (callMarkers.some((marker) => prefix.startsWith(marker))) {
      this.#state = 'call';
    } else if ([thinkStartTag, ...callMarkers].some(mayStartWith)) {
      this.#buffer = pendingText;
    } else {
      this.#state = 'answer';
      this.onDelta('text', pendingText);
    }
  }

  #processReasoning(text: string): void {
    const endTagIndex = text.indexOf(thinkEndTag);
    // Without an end tag, the last characters are buffered, because they may start one.
    const endIndex = endTagIndex < 0 ? Math.max(0, text.length - thinkEndTag.length) : endTagIndex;
    if (endIndex) this.onDelta('reasoning', text.slice(0, endIndex));
    if (endTagIndex < 0) {
      this.#buffer = text.slice(endIndex);
    } else {
      this.#state = 'start';
      this.#processText(text.slice(endTagIndex + thinkEndTag.length).trimStart());
    }
  }
}
