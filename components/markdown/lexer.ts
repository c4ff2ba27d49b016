import { Lexer, Tokenizer, type Links, type Token, type Tokens } from 'marked';
import { extendedSyntaxModule } from './extended-syntax-module.js';
import { markdownLimits } from './limits.js';

const cjk = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\uff00-\uffef]`;
const cjkCharacter = new RegExp(cjk, 'u');
const punctuationBeforeCloser = new RegExp(
  String.raw`(?!\*)[\p{P}\p{S}](?=\*{1,3}(?![\p{P}\p{S}])${cjk})|(?=${cjk})\p{P}(?=\*{1,3}[\p{L}\p{N}])`,
  'gu',
);

/** Whitespace and non-ASCII punctuation, which end a bare URL. */
export const urlTerminator = /[\s，：；！？（）＜＞［］｛｝．～｡-､、。〈-】〔-〜،؛؟।«»“”‘—…を]/;
/** Unspaced text that follows an ASCII word, unless the path continues after it. */
const textAfterUrl = new RegExp(
  String.raw`(?<=[a-z\d])(?<!/wiki/.*)(?:${cjk}|\p{sc=Thai})(?![^\0-\x7f]*(?:/|\.[a-z]))`,
  'iu',
);
const codeSpan = /`[^`]+`/g;

const findInterruptingBlock = (source: string) =>
  extendedSyntaxModule.getLoaded()?.findInterruptingBlock(source);

const countCells = (row: string) =>
  row
    .trim()
    .replace(/\\\||^\||\|$/g, '')
    .split('|').length;

/** Thrown when the input exceeds `markdownLimits.nesting`. */
export class NestingError extends Error {}

/** Adapts GFM to the Markdown that models write. It shares no options with the page's marked instance. */
class AnswerTokenizer extends Tokenizer {
  private depth = 0;
  private readonly masks = new Map<string, string>();

  /** Other HTML starts no block, so that a stray `<tag>` cannot swallow the Markdown after it. */
  override html(src: string) {
    return extendedSyntaxModule.getLoaded()?.matchBlock(src) as Tokens.HTML | undefined;
  }

  override url(src: string) {
    const token = super.url(src);
    if (!token) return undefined;
    const url = token.raw.split(urlTerminator, 1)[0]!.split(textAfterUrl, 1)[0]!;
    return url === token.raw ? token : super.url(url);
  }

  /** A single tilde means a range or an approximation, as in `5~10%`, not strikethrough. */
  override del(src: string, masked: string, previous?: string) {
    if (!src.startsWith('~~')) return undefined;
    return this.withDepthLimit(() => super.del(src, masked, previous));
  }

  /** CommonMark requires a space outside `**「this」**`, and CJK is written without spaces. */
  override emStrong(src: string, masked: string, previous = '') {
    if (src[0] === '_') return this.withDepthLimit(() => super.emStrong(src, masked, previous));
    if (src[0] !== '*') return undefined;
    const mask =
      this.masks.get(masked) ??
      masked.replace(punctuationBeforeCloser, (punctuation) => 'a'.repeat(punctuation.length));
    this.masks.set(masked, mask);
    const before = cjkCharacter.test(previous + src.slice(0, 3)) ? ' ' : previous;
    return this.withDepthLimit(() => super.emStrong(src, mask, before));
  }

  /** marked would search to the end of a list item for an underline, from each of its lines. */
  override lheading(src: string) {
    if (!/\n {0,3}[=-]+[ \t]*$/m.test(src.slice(0, 1000))) return undefined;
    return super.lheading(src.slice(0, findInterruptingBlock(src)));
  }

  override link(src: string) {
    return this.withDepthLimit(() => super.link(src));
  }

  override table(src: string) {
    const header = src.slice(0, src.indexOf('\n') + 1);
    const maxSegments = markdownLimits.tableColumns + 2;
    const table =
      header.split('|', maxSegments + 1).length > maxSegments ? undefined : super.table(src);
    if (!table) return undefined;
    const columnCount = table.header.length;
    const rows = table.raw.split('\n');
    if (rows.every((row) => countCells(row) <= columnCount)) return table;
    // GFM discards excess cells. Pipes in a formula or code span, then any excess ones, become text.
    const escapePipes = (text: string) => text.replace(/(?<!\\)\|/g, '\\|');
    const formulaOrCode = extendedSyntaxModule.getLoaded()?.formulaOrCodeInRow ?? codeSpan;
    const escapedRows = rows.map((row) => {
      if (countCells(row) <= columnCount) return row;
      const cells = row
        .replace(formulaOrCode, escapePipes)
        .replace(/^\s*\||(?<!\\)[|\s]+$/g, '')
        .split(/(?<!\\)\|/);
      const lastCell = cells.splice(columnCount - 1).join('\\|');
      return `|${[...cells, lastCell].join('|')} |`;
    });
    return { ...(super.table(escapedRows.join('\n')) ?? table), raw: table.raw };
  }

  override blockquote(src: string) {
    return this.tokenizeContainer(src, () => super.blockquote(src));
  }

  override list(src: string) {
    return this.tokenizeContainer(src, () => super.list(src));
  }

  /** An outermost block that nests too deeply becomes a `too-deep` token, up to the next blank line. */
  private tokenizeContainer<Block>(src: string, tokenize: () => Block): Block {
    if (this.depth) return this.withDepthLimit(tokenize);
    try {
      return this.withDepthLimit(tokenize);
    } catch (error) {
      if (!(error instanceof NestingError)) throw error;
      return { type: 'too-deep', raw: src.split('\n\n', 1)[0] } as Block;
    }
  }

  private withDepthLimit<Result>(tokenize: () => Result): Result {
    try {
      if (this.depth++ > markdownLimits.nesting) throw new NestingError();
      return tokenize();
    } finally {
      this.depth--;
    }
  }
}

const extensions = { renderers: {}, childTokens: {}, startBlock: [findInterruptingBlock] };

const createLexer = () =>
  new Lexer({ gfm: true, breaks: true, extensions, tokenizer: new AnswerTokenizer() });

/** Tokenizes the blocks of `source`, without their inline content. */
export const lexBlocks = (source: string): Token[] => createLexer().blockTokens(source, []);

/** Tokenizes inline `source`. Returns `undefined` if it exceeds `markdownLimits.nesting`. */
export function lexInline(source: string, links: Links): Token[] | undefined {
  const lexer = createLexer();
  lexer.tokens.links = links;
  try {
    return lexer.inlineTokens(source);
  } catch (error) {
    if (error instanceof NestingError) return undefined;
    throw error;
  }
}

export const isFence = (token: Token): token is Tokens.Code =>
  token.type === 'code' && !token.codeBlockStyle;
