export const thinkStartTag = '<think>';
export const thinkEndTag = '</think>';
export const toolCallStartTag = '<tool_call>';

/** A tool call that the model wrote in its text, and that the server did not parse. */
export interface InlineToolCall {
  name: string;
  args: unknown;
}

export interface ParsedReplyText {
  text: string;
  reasoning: string;
  calls: InlineToolCall[];
}

/** Tests whether `text` starts like a tool call, in tags or as JSON. */
export const mayBeInlineToolCall = (text: string) => /^\s*(<tool_call>|[{[])/.test(text);
