import { load, YAMLException } from 'js-yaml';
import { isRecord } from '../../utils/json.js';
import { SkillError } from '../skill-error.js';

/** Matches the keys whose values are prose, which authors rarely quote. */
const proseKeyPattern = /^(name|description)[ \t]*:[ \t]*(.*)$/i;

/**
 * Quotes the prose values that YAML would reject or misparse: `Use when: …`, `@thing`, `[beta] …`,
 * `Route #5`. Line numbers are preserved.
 */
function quoteProseValues(lines: string[]): string[] {
  const quotedLines = [...lines];
  for (const [start, line] of lines.entries()) {
    const [, key, firstLine = ''] = proseKeyPattern.exec(line) ?? [];
    if (!key || /^[|>][\d+-]{0,2}\s*(#.*)?$/.test(firstLine)) continue;
    let end = start + 1;
    while (/^[ \t]+\S/.test(lines[end] ?? '')) end++;
    const prose = [firstLine, ...lines.slice(start + 1, end)]
      .map((part) => part.trim())
      .join(' ')
      .trim();
    const isQuoted =
      /^("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(\s+#.*)?$/.test(prose) ||
      /^("[^"]*|'[^']*)$/.test(prose);
    const hasMoreParagraphs =
      lines[end]?.trim() === '' && /^\s/.test(lines.slice(end).find((next) => next.trim()) ?? '');
    if (!prose || isQuoted || hasMoreParagraphs || (!firstLine && prose.startsWith('- '))) continue;
    // `#` starts a comment in a name, and in a description if it has spaces on both sides.
    const value = prose.replace(key.toLowerCase() === 'name' ? /\s#.*$/ : /\s#\s.*$/, '').trim();
    quotedLines.fill('', start + 1, end);
    quotedLines[start] = `${key}: ${JSON.stringify(value)}`;
  }
  return quotedLines;
}

/**
 * Repairs tab indentation and a missing space after a key, and quotes bare references and `#tag`
 * triggers.
 */
const repairLine = (line: string) =>
  line
    .replace(/^\t+/, (tabs) => '  '.repeat(tabs.length))
    .replace(/^([\w-]+):(?=\S)/, '$1: ')
    .replace(/(?<=^ *- |\w: )\{\{(?:inputs|steps)\.[\w.-]+\}\}(?= *(?:[,}]|$))/g, (reference) =>
      /["']/.test(line) ? reference : `"${reference}"`,
    )
    .replace(
      /^(triggers?: +)(#\S.*)/i,
      (_, key: string, value: string) => key + JSON.stringify(value),
    );

const maxRepairCount = 10;

/**
 * Parses YAML, quoting each one-line value that it rejects, such as `*Layer` or `[file] [options]`.
 */
function parseYamlLeniently(lines: string[], repairCount = 0): unknown {
  const yaml = lines.join('\n');
  try {
    // Aliases are limited because a few dozen can expand to gigabytes.
    return /^\s*[^#\s]/m.test(yaml) ? load(yaml, { maxAliases: 8 }) : {};
  } catch (error) {
    const lineIndex = error instanceof YAMLException ? (error.mark?.line ?? -1) : -1;
    const [, key, value = ''] =
      /^([\w-]+: +| *- +(?=\*))([^"'\s].{0,2000})$/.exec(lines[lineIndex] ?? '') ?? [];
    const isList = /^(allowed.?tools|steps|triggers?): +[[{]/i.test(lines[lineIndex] ?? '');
    if (!key || isList || repairCount === maxRepairCount) throw error;
    return parseYamlLeniently(
      lines.with(lineIndex, key + JSON.stringify(value.trim())),
      repairCount + 1,
    );
  }
}

const isFence = (line: string) => /^-{3,}[ \t]*$/.test(line);

function findHeaderEnd(text: string): number {
  const [, closingFence] = text.matchAll(/^-{3,}[ \t]*$/gm);
  return closingFence ? closingFence.index + closingFence[0].length : text.length;
}

/**
 * Splits Markdown into its front matter fields and its body. Throws `SkillError` if it is
 * malformed.
 */
export function readFrontMatter(text: string, path?: string) {
  // Only the text up to the second fence is split into lines, since the body may be long.
  const header = text.slice(0, findHeaderEnd(text));
  const lines = header.split('\n');
  const openIndex = lines.findIndex(isFence);
  // A title or comment may precede the front matter. After prose, `---` is a horizontal rule.
  const precedingLines = lines.slice(0, Math.max(0, openIndex)).filter((line) => line.trim());
  const startsWithField = /^["']?[\w-]+["']?[ \t]*:/.test(
    lines.slice(openIndex + 1).find((line) => line.trim()) ?? '',
  );
  if (openIndex < 0 || (precedingLines.length && (precedingLines.length > 3 || !startsWithField))) {
    throw new SkillError(
      'The front matter is missing. Start the file with "name:" and "description:" between two lines of "---".',
      path,
    );
  }
  const closeIndex = lines.findIndex(
    (line, index) => index > openIndex && (isFence(line) || line.trimEnd() === '...'),
  );
  if (closeIndex < 0)
    throw new SkillError(
      'The front matter is never closed. End it with a line of "---".',
      path,
      openIndex + 1,
    );

  const yaml = quoteProseValues(lines.slice(openIndex + 1, closeIndex)).map(repairLine);
  let fields: unknown;
  try {
    fields = parseYamlLeniently(yaml);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    throw new SkillError(
      `The front matter is not valid YAML: ${error.reason}.`,
      path,
      openIndex + 2 + (error.mark?.line ?? 0),
    );
  }
  if (!isRecord(fields))
    throw new SkillError(
      'The front matter must contain "name:" and "description:" lines.',
      path,
      openIndex + 2,
    );
  return { fields, body: text.slice(lines.slice(0, closeIndex + 1).join('\n').length) };
}
