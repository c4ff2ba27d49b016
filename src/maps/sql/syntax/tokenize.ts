import { createSqlError } from '../errors.js';

export interface Token {
  type: 'word' | 'quoted' | 'string' | 'number' | 'symbol';
  /** Without quotes. */
  text: string;
  start: number;
  end: number;
}

const tokenPattern = new RegExp(
  [
    /(?<ignored>\s+|--.*|\/\*[^]*?\*\/)/,
    /(?<string>'[^']*(?:''[^']*)*')/,
    /(?<quoted>"[^"]*(?:""[^"]*)*"|`[^`]*(?:``[^`]*)*`|\[[^\]]*\])/,
    /(?<number>0x[\da-f]+|(?:\d[\d_]*\.?\d*|\.\d+)(?:e[+-]?\d+)?)/,
    /(?<word>[a-z_\u0080-\uffff][\w$\u0080-\uffff]*)/,
    /(?<symbol><->|->>|::|<=|>=|<>|!=|==|\|\||&&|->|<<|>>|!?~\*?|[^'"`\0])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'giy',
);

function removeQuotes(text: string): string {
  const mark = text.at(-1)!;
  return text.slice(1, -1).replaceAll(mark + mark, mark);
}

export function tokenize(sql: string): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (const { 0: text, index: start, groups } of sql.matchAll(tokenPattern)) {
    end = start + text.length;
    const type = Object.keys(groups!).find((name) => groups![name]) as Token['type'] | 'ignored';
    if (type === 'ignored') continue;
    const isQuoted = type === 'string' || type === 'quoted';
    tokens.push({ type, text: isQuoted ? removeQuotes(text) : text, start, end });
  }
  if (end < sql.length || sql.includes('\0'))
    throw createSqlError(
      `The statement has an unclosed quote or a NUL character: ${sql.slice(end, end + 40)}`,
    );
  return tokens;
}
