import type { MarkedToken, Token, Tokens } from 'marked';
import { applyDirection } from './direction.js';
import { lexBlocks } from './lexer.js';
import { extendedSyntaxModule } from './extended-syntax-module.js';
import { createView, type Attributes, type ElementView, type View } from './view.js';

export interface BlockLabels {
  code: string;
  copy: string;
  table: string;
  download: string;
  done: string;
  notDone: string;
  tooDeep: string;
  tooLong: string;
}

export interface BlockContext {
  labels: BlockLabels;
  /** Called for each link reference definition. */
  onDefinition(definition: Tokens.Def): void;
}

/** The finalized prefix of a long block whose remainder is still being parsed. */
export interface BlockPrefix {
  type: string;
  /** List items, table rows or code segments. */
  parts: ElementView[];
  loose?: boolean;
  start?: number | '';
}

/** The browser lays out a whole table for each new row, so a longer table continues in a new one. */
const maxRowsPerTable = 1000;

const copyIcon = 'M9 9h11v11H9zM5 15H4V4h11v1';
const downloadIcon = 'M12 4v11m-4-4 4 4 4-4M5 20h14';

const createSourceView = (tag: string, source: string, attributes?: Attributes): ElementView => ({
  tag,
  attributes,
  source,
});

const joinClassNames = (...names: (string | false | null)[]) =>
  names.filter(Boolean).join(' ') || false;

export const createNoticeView = (text: string) => createView('p', { class: 'notice' }, [text]);

const createButtonView = (action: string, icon: string, label: string) =>
  createView('button', { type: 'button', 'data-action': action }, [
    createView('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, [
      createView('path', { d: icon }),
    ]),
    createView('span', undefined, [label]),
  ]);

/** Converts top-level `tokens` to views with a text direction. The first token can continue `prefix`. */
export function createTopLevelViews(tokens: Token[], context: BlockContext, prefix?: BlockPrefix) {
  return tokens.flatMap((token, index) => {
    const continuesPrefix = index === 0 && prefix?.type === token.type;
    const view = createBlockView(token, context, continuesPrefix ? prefix : undefined);
    return view ? applyDirection(view) : [];
  });
}

export const createBlockViews = (tokens: Token[], context: BlockContext): ElementView[] =>
  tokens.flatMap((token) => createBlockView(token, context) ?? []);

function createBlockView(
  anyToken: Token,
  context: BlockContext,
  prefix?: BlockPrefix,
): ElementView | undefined {
  const token = anyToken as
    MarkedToken | { type: 'plain' | 'too-deep'; raw: string } | { type: 'formula'; text: string };
  switch (token.type) {
    case 'paragraph':
    case 'text':
      return createSourceView('p', token.text, prefix && { class: 'continued' });
    case 'heading':
      return createSourceView(`h${token.depth}`, token.text);
    case 'hr':
      return createView('hr');
    case 'blockquote':
      return createView('blockquote', undefined, createBlockViews(token.tokens, context));
    case 'list':
      return createListView(token, context, prefix);
    case 'code':
      return createCodeView(token, context.labels, prefix);
    case 'table':
      return createTableView(token, context.labels, prefix);
    case 'formula':
      // Only that module produces this token type.
      return createView('p', undefined, [
        extendedSyntaxModule.getLoaded()!.createFormulaView(token.text),
      ]);
    case 'html':
      for (const line of token.raw.match(/^\[.+\]:.+/gm) ?? [])
        createBlockViews(lexBlocks(line), context);
      return { tag: 'div', source: token.raw.trimEnd(), syntax: 'html' };
    case 'plain':
      return createView('div', { class: 'plain' }, [token.raw]);
    case 'too-deep':
      return createView('div', undefined, [
        createNoticeView(context.labels.tooDeep),
        createView('div', { class: 'plain' }, [token.raw]),
      ]);
    case 'def':
      context.onDefinition(token);
  }
  return undefined;
}

/** Items always contain paragraphs, so a list that becomes loose changes one class and no nodes. */
function createListView(
  list: Tokens.List,
  context: BlockContext,
  prefix?: BlockPrefix,
): ElementView {
  const { start } = prefix ?? list;
  const items = [
    ...(prefix?.parts ?? []),
    ...list.items.map((item) => createItemView(item, context)),
  ];
  const isWide = list.ordered && Number(start) + items.length > 100;
  return createView(
    list.ordered ? 'ol' : 'ul',
    {
      class: joinClassNames(list.loose || prefix?.loose ? 'loose' : '', isWide && 'wide'),
      start: list.ordered && start !== 1 && String(start),
    },
    items,
  );
}

export function createItemView(item: Tokens.ListItem, context: BlockContext): ElementView {
  const children = createBlockViews(item.tokens, context);
  if (!item.task) return createView('li', undefined, children);
  // In a loose list, marked also includes the checkbox in the text.
  const [first] = children;
  if (item.loose && first?.source) first.source = first.source.replace(/^\[[ xX]\] /, '');
  const checkbox = createView('input', {
    type: 'checkbox',
    disabled: '',
    checked: item.checked && '',
    'aria-label': item.checked ? context.labels.done : context.labels.notDone,
  });
  return createView('li', { class: 'task' }, [checkbox, ...children]);
}

const getCodeLanguage = (code: Tokens.Code) => /^[\w+#.-]{0,30}/.exec(code.lang ?? '')![0];

export const createCodeSegmentView = (code: Tokens.Code, endsLine = true): ElementView => ({
  tag: 'span',
  source: code.text && code.text.replace(/\n$/, '') + (endsLine ? '\n' : ''),
  language: getCodeLanguage(code),
});

function createCodeView(code: Tokens.Code, labels: BlockLabels, prefix?: BlockPrefix): ElementView {
  const toolbarItems: View[] = [
    createView('span', undefined, [getCodeLanguage(code) || labels.code]),
  ];
  // The Clipboard API exists only in secure contexts.
  if (globalThis.navigator?.clipboard)
    toolbarItems.push(createButtonView('copy', copyIcon, labels.copy));
  return createView('div', { class: 'code', part: 'code-block' }, [
    createView('div', { class: 'tools' }, toolbarItems),
    createView('pre', { dir: 'ltr', tabindex: '0', role: 'group', 'aria-label': labels.code }, [
      createView('code', undefined, [...(prefix?.parts ?? []), createCodeSegmentView(code)]),
    ]),
  ]);
}

/** A cell wider than 30 Latin characters wraps. East Asian characters count double. */
export function createCellView(tag: string, text: string, align?: string | null): ElementView {
  const width = text.length + (text.match(/[\u2e80-\ud7ff\uff00-\uff60]/g)?.length ?? 0);
  return createSourceView(tag, text, {
    class: joinClassNames(align ?? null, width > 30 && 'prose'),
  });
}

export function createRowView(cells: Tokens.TableCell[]): ElementView {
  const views = cells.map(({ header, text, align }) =>
    createCellView(header && text ? 'th' : 'td', text, align),
  );
  // Trailing empty cells are merged, so that a short row in a wide table creates few nodes.
  let filledCount = cells.length;
  while (filledCount && !cells[filledCount - 1]!.text) filledCount--;
  const emptyCount = cells.length - filledCount;
  if (emptyCount > 8)
    views.splice(filledCount, emptyCount, createView('td', { colspan: String(emptyCount) }));
  return createView('tr', undefined, views);
}

function createTableView(
  table: Tokens.Table,
  labels: BlockLabels,
  prefix?: BlockPrefix,
): ElementView {
  const rows = [...(prefix?.parts ?? []), ...table.rows.map(createRowView)];
  const tables = Array.from({ length: Math.ceil(rows.length / maxRowsPerTable) || 1 }, (_, index) =>
    createView('table', undefined, [
      createView('thead', undefined, [createRowView(table.header)]),
      createView(
        'tbody',
        undefined,
        rows.slice(index * maxRowsPerTable, (index + 1) * maxRowsPerTable),
      ),
    ]),
  );
  return createTableFrameView(tables, labels);
}

export function createTableFrameView(tables: ElementView[], labels: BlockLabels): ElementView {
  const scroller = { class: 'scroller', tabindex: '0', role: 'group', 'aria-label': labels.table };
  return createView('div', { class: 'table', part: 'table' }, [
    createView('div', scroller, tables),
    createView('div', { class: 'tools' }, [
      createButtonView('download', downloadIcon, labels.download),
    ]),
  ]);
}
