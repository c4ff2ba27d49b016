import { markdownLimits } from './limits.js';

/** Fenced code and code spans, in which tags are text. */
export const codePattern = String.raw`^[ \t]*(?<fence>\x60{3,}|~{3,})[^\x60\n]*\n[^]*?(?:^[ \t]*\k<fence>|(?![^]))|\x60[^\x60\n]+\x60`;

const blockStart =
  /^ {0,3}<(table|details|div|center|figure|blockquote|[uod]l|pre|(p|h[1-6]))(?:\s[^<>]*)?>(\s*(?:\n|<|$))?/i;

/**
 * Matches an HTML block at the start of `source`, up to its end tag. An unclosed container extends
 * to the end of `source`, unless text follows its start tag, as in "<table> defines a table".
 */
export function matchHtmlBlock(source: string) {
  const [, name, textElement, contentStart] = blockStart.exec(source) ?? [];
  if (!name) return undefined;
  const isContainer = !textElement && contentStart !== undefined;
  const scope = isContainer
    ? source
    : source.slice(0, markdownLimits.spanChars).split('\n\n', 1)[0]!;
  const tags = new RegExp(`${codePattern}|<(?<slash>/?)${name}(?:\\s[^<>]*)?> *`, 'gim');
  let depth = 0;
  for (const { 0: tag, index, groups } of scope.matchAll(tags)) {
    if (groups?.slash === undefined) continue;
    depth += groups.slash ? -1 : 1;
    if (depth > markdownLimits.nesting) break;
    if (depth) continue;
    const end = index + tag.length;
    return { type: 'html', raw: source.slice(0, source[end] === '\n' ? end + 1 : end) };
  }
  return isContainer ? { type: 'html', raw: source } : undefined;
}
