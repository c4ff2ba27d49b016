/**
 * A loose syntax tree. It has structure only where the statement is inspected or rewritten. All
 * else passes through as tokens, and SQLite decides whether the statement is valid.
 */
export interface SqlNode {
  type:
    /** `text` is in upper case. Punctuation is a keyword too. */
    | 'keyword'
    /** A number, NULL, TRUE or FALSE. */
    | 'literal'
    | 'string'
    | 'name'
    /** `text` is the function's name in lower case. `children` include the commas. */
    | 'call'
    /** In parentheses. The children of a query are clauses. */
    | 'group'
    /** Nodes that form one operand, such as `CASE … END` or a call with its `OVER`. */
    | 'sequence'
    | 'binary'
    /** `text` is the type's name in lower case. */
    | 'cast'
    | 'interval'
    /** `text` is its first keyword. */
    | 'clause';
  text: string;
  children: SqlNode[];
  /** The table before the dot of a name. */
  qualifier?: string;
  /** The node as the statement spells it. Absent from generated nodes. */
  source?: string;
}

export const createNode = (
  type: SqlNode['type'],
  text = '',
  children: SqlNode[] = [],
): SqlNode => ({
  type,
  text,
  children,
});

export const createKeyword = (text: string) => createNode('keyword', text);
export const createString = (text: string) => createNode('string', text);
export const createNumber = (value: number) => createNode('literal', String(value));
export const createGroup = (...children: SqlNode[]) => createNode('group', '', children);
export const createSequence = (...children: SqlNode[]) => createNode('sequence', '', children);
export const createBinary = (left: SqlNode, operator: string, right: SqlNode) =>
  createNode('binary', operator, [left, right]);
export const createName = (text: string, qualifier?: string): SqlNode => ({
  ...createNode('name', text),
  qualifier,
});

export const joinNodes = (items: SqlNode[][], separator = ','): SqlNode[] =>
  items.flatMap((item, index) => (index ? [createKeyword(separator), ...item] : item));

export const createCall = (name: string, ...args: SqlNode[]) =>
  createNode('call', name, joinNodes(args.map((arg) => [arg])));

export const createConjunction = (...terms: SqlNode[]) =>
  createGroup(
    ...joinNodes(
      terms.map((term) => [term]),
      'AND',
    ),
  );

export const isKeyword = (node: SqlNode | undefined, ...texts: string[]) =>
  node?.type === 'keyword' && texts.includes(node.text);

export const isQuery = (node: SqlNode | undefined) =>
  node?.type === 'group' && node.children[0]?.type === 'clause';

export const isStar = (node: SqlNode | undefined) => node?.type === 'name' && node.text === '*';

/** SQLite compares names in any letter case, but only that of ASCII letters. */
export const getNameKey = (name: string) => name.replace(/[A-Z]+/g, (text) => text.toLowerCase());

export function splitNodes(nodes: readonly SqlNode[], ...separators: string[]): SqlNode[][] {
  const items: SqlNode[][] = nodes.length ? [[]] : [];
  for (const node of nodes) {
    if (isKeyword(node, ...separators)) items.push([]);
    else items.at(-1)!.push(node);
  }
  return items;
}

/** The arguments of a call, or the items of a list in parentheses. */
export const getArguments = ({ children }: SqlNode): SqlNode[] =>
  splitNodes(children, ',').map((item) => (item.length === 1 ? item[0]! : createSequence(...item)));

export function unwrapGroups(node: SqlNode): SqlNode {
  const isWrapper = node.type === 'group' && node.children.length === 1 && !isQuery(node);
  return isWrapper ? unwrapGroups(node.children[0]!) : node;
}

/** The value of a numeric literal, or NaN. */
export const getNumber = (node: SqlNode | undefined) =>
  node?.type === 'literal' ? Number(node.text) : NaN;

/** `node` and all of its descendants. */
export const listNodes = (node: SqlNode): SqlNode[] => [node, ...node.children.flatMap(listNodes)];
