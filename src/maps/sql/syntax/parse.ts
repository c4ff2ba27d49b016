import { createLimitError, createSqlError } from '../errors.js';
import { sqlLimits } from '../limits.js';
import {
  createBinary,
  createCall,
  createConjunction,
  createGroup,
  createKeyword,
  createName,
  createNode,
  createSequence,
  createString,
  isKeyword,
  type SqlNode,
} from './nodes.js';
import { tokenize, type Token } from './tokenize.js';

const clauseKeywords =
  'WITH SELECT VALUES FROM WHERE GROUP HAVING WINDOW ORDER LIMIT UNION INTERSECT EXCEPT'.split(' ');
const keywords = new Set([
  ...clauseKeywords,
  ...'DISTINCT ALL BY AS ON USING JOIN INNER LEFT RIGHT FULL OUTER CROSS NATURAL LATERAL'.split(
    ' ',
  ),
  ...'AND OR NOT IN IS LIKE ILIKE BETWEEN ESCAPE EXISTS WHEN THEN ELSE END'.split(' '),
  ...'ASC DESC NULLS OFFSET RECURSIVE MATERIALIZED'.split(' '),
]);
const comparisons = ['=', '==', '<>', '!=', '<', '<=', '>', '>='];
/** PostgreSQL's precedence, from the lowest. */
const operatorLevels = [
  ['||', '<->', '&&', '->', '->>', '&', '|', '<<', '>>', '~', '~*', '!~', '!~*'],
  ['+', '-'],
  ['*', '/', '%'],
  ['^'],
];

function groupClauses(nodes: SqlNode[]): SqlNode[] {
  if (!isKeyword(nodes[0], 'WITH', 'SELECT', 'VALUES')) return nodes;
  const clauses: SqlNode[] = [];
  for (const node of nodes) {
    if (isKeyword(node, ...clauseKeywords)) clauses.push(createNode('clause', node.text));
    else if (!isKeyword(node, 'BY')) clauses.at(-1)!.children.push(node);
  }
  return clauses;
}

class Parser {
  #index = 0;
  #depth = 0;

  constructor(
    private readonly sql: string,
    private readonly tokens: Token[],
  ) {}

  parseStatement(): SqlNode {
    const nodes = this.#parseList(';');
    while (this.#accept(';'));
    if (this.#index < this.tokens.length)
      throw createSqlError('Only one statement can run. Remove the text after the semicolon.');
    if (!isKeyword(nodes[0], 'WITH', 'SELECT', 'VALUES'))
      throw createSqlError('The map is read-only: the statement must start with SELECT or WITH.');
    return createGroup(...groupClauses(nodes));
  }

  /** The upper-case text of a word or symbol. */
  #peek(offset = 0): string {
    const token = this.tokens[this.#index + offset];
    return token?.type === 'word' || token?.type === 'symbol' ? token.text.toUpperCase() : '';
  }

  #accept(...texts: string[]): boolean {
    const isMatch = texts.every((text, offset) => this.#peek(offset) === text);
    if (isMatch) this.#index += texts.length;
    return isMatch;
  }

  #createSyntaxError(expected: string): Error {
    const token = this.tokens[this.#index];
    const location = token ? `"${this.sql.slice(token.start, token.start + 40)}"` : 'the end';
    return createSqlError(`Syntax error at ${location}: expected ${expected}.`);
  }

  #expect(text: string): void {
    if (!this.#accept(text)) throw this.#createSyntaxError(text);
  }

  #attachSource(node: SqlNode, firstIndex: number): SqlNode {
    node.source = this.sql.slice(this.tokens[firstIndex]!.start, this.tokens[this.#index - 1]!.end);
    return node;
  }

  #isAtOperand(): boolean {
    const text = this.#peek();
    const type = this.tokens[this.#index]?.type;
    if (type === 'symbol') return '(*+-'.includes(text);
    const isFunction = (text === 'LEFT' || text === 'RIGHT') && this.#peek(1) === '(';
    return type !== undefined && (isFunction || !keywords.has(text) || this.#peek(1) === '.');
  }

  #parseList(terminator: string): SqlNode[] {
    const nodes: SqlNode[] = [];
    while (this.#index < this.tokens.length && this.#peek() !== terminator) {
      const firstIndex = this.#index;
      if (this.#peek() === ')') throw this.#createSyntaxError('no closing parenthesis');
      if (this.#isAtOperand()) {
        nodes.push(this.#attachSource(this.#parsePredicate(), firstIndex));
        continue;
      }
      const keyword = createKeyword(this.#peek());
      this.#index++;
      nodes.push(this.#attachSource(keyword, firstIndex));
    }
    return nodes;
  }

  #parseParenthesized(): SqlNode[] {
    this.#expect('(');
    const nodes = this.#parseList(')');
    this.#expect(')');
    return groupClauses(nodes);
  }

  #parsePredicate(): SqlNode {
    let node = this.#parseArithmetic();
    for (let count = 0; ; count++) {
      this.#assertDepth(count);
      const test = this.#parseTest(node);
      if (!test) return node;
      node = test;
    }
  }

  /** A comparison, IS, IN, LIKE or BETWEEN whose left operand is `left`. */
  #parseTest(left: SqlNode): SqlNode | undefined {
    const firstIndex = this.#index;
    const comparison = comparisons.find((text) => this.#accept(text));
    if (comparison) {
      const operator = { '==': '=', '!=': '<>' }[comparison] ?? comparison;
      const quantifier = this.#peek();
      if (/^(ANY|ALL|SOME)$/.test(quantifier))
        throw createSqlError(`${quantifier} is not supported. Use IN, EXISTS, min() or max().`);
      return createBinary(left, operator, this.#parseArithmetic());
    }
    if (this.#accept('IS')) {
      const isNegated = this.#accept('NOT') !== this.#accept('DISTINCT', 'FROM');
      return createBinary(left, isNegated ? 'IS NOT' : 'IS', this.#parseArithmetic());
    }

    const isNegated = this.#accept('NOT');
    const negate = (test: SqlNode) => (isNegated ? createGroup(createKeyword('NOT'), test) : test);
    if (this.#accept('IN'))
      return negate(createBinary(left, 'IN', createGroup(...this.#parseParenthesized())));
    if (this.#accept('LIKE') || this.#accept('ILIKE')) {
      const pattern = this.#parseArithmetic();
      const escape = this.#accept('ESCAPE') ? [this.#parseArithmetic()] : [];
      return negate(createCall('like', pattern, left, ...escape));
    }
    const isWindowFrame = left.type === 'name' && /^(rows|range|groups)$/i.test(left.text);
    if (this.#accept('BETWEEN')) {
      const min = createBinary(left, '>=', this.#parseArithmetic());
      if (this.#accept('AND'))
        return negate(createConjunction(min, createBinary(left, '<=', this.#parseArithmetic())));
      if (!isWindowFrame) throw this.#createSyntaxError('AND');
    }
    this.#index = firstIndex;
    return undefined;
  }

  #parseArithmetic(level = 0): SqlNode {
    const operators = operatorLevels[level];
    if (!operators) return this.#parseOperand();
    let node = this.#parseArithmetic(level + 1);
    for (let count = 0; operators.includes(this.#peek()); count++) {
      this.#assertDepth(count);
      const operator = this.tokens[this.#index++]!.text;
      node = createBinary(node, operator, this.#parseArithmetic(level + 1));
    }
    return node;
  }

  #assertDepth(extraDepth: number): void {
    if (this.#depth + extraDepth > sqlLimits.nestingDepth)
      throw createLimitError(`The statement nests more than ${sqlLimits.nestingDepth} levels.`);
  }

  #parseOperand(): SqlNode {
    this.#assertDepth(1);
    this.#depth++;
    let node = this.#parsePrimary();
    for (let count = 0; this.#accept('::'); count++) {
      this.#assertDepth(count);
      node = createNode('cast', this.#parseTypeName(), [node]);
    }
    if (this.#accept('COLLATE'))
      node = createSequence(node, createKeyword('COLLATE'), this.#parsePrimary());
    this.#depth--;
    return node;
  }

  #parseTypeName(): string {
    const token = this.tokens[this.#index];
    if (token?.type !== 'word') throw this.#createSyntaxError('a type');
    this.#index++;
    if (!this.#accept('PRECISION')) this.#accept('VARYING');
    const scale = this.#peek() === '(' ? this.#parseParenthesized()[2] : undefined;
    const name = token.text.toLowerCase();
    return scale && /^(numeric|decimal)$/.test(name) ? `numeric ${scale.text}` : name;
  }

  #parsePrimary(): SqlNode {
    const word = this.#peek();
    if (word === '(') return createGroup(...this.#parseParenthesized());
    if (this.#accept('EXISTS')) return createSequence(createKeyword(word), this.#parsePrimary());
    // SQLite accepts these keywords as names.
    if (!this.#isAtOperand() && !/^(END|OFFSET|DESC|LEFT|RIGHT|FULL)$/.test(word))
      throw this.#createSyntaxError('a value');
    const firstIndex = this.#index++;
    const token = this.tokens[firstIndex]!;
    if (token.type === 'string') return createString(token.text);
    if (token.type === 'number' || /^(NULL|TRUE|FALSE)$/.test(word))
      return createNode('literal', word || token.text);
    if (word === '-' || word === '+') {
      const operand = this.#parseOperand();
      if (/^[\d.]/.test(operand.text) && operand.type === 'literal')
        return createNode('literal', word + operand.text);
      return createBinary(createNode('literal', '0'), word, operand);
    }
    if (word === 'CASE') {
      const body = this.#parseList('END');
      this.#expect('END');
      return createSequence(createKeyword('CASE'), ...body, createKeyword('END'));
    }
    const next = this.tokens[this.#index];
    if (next?.type === 'string' && /^(DATE|TIMESTAMP|TIMESTAMPTZ|INTERVAL)$/.test(word)) {
      this.#index++;
      if (word !== 'INTERVAL') return createNode('cast', 'timestamp', [createString(next.text)]);
      const hasUnit = /^[\s\d.+-]+$/.test(next.text) && this.#peek();
      const unit = hasUnit ? this.tokens[this.#index++]!.text : '';
      return createNode('interval', `${next.text} ${unit}`);
    }
    if (token.type === 'word' && this.#peek() === '(') return this.#parseCall(word.toLowerCase());

    let name = createName(token.text);
    while (this.#peek() === '.' && this.tokens[this.#index + 1]) {
      name = createName(this.tokens[this.#index + 1]!.text, name.text);
      this.#index += 2;
    }
    return this.#attachSource(name, firstIndex);
  }

  #parseCall(name: string): SqlNode {
    if (name === 'cast') {
      this.#expect('(');
      const operand = createGroup(...this.#parseList('AS'));
      this.#expect('AS');
      const cast = createNode('cast', this.#parseTypeName(), [operand]);
      this.#expect(')');
      return cast;
    }
    if (name === 'position') {
      this.#expect('(');
      const part = this.#parseArithmetic();
      this.#expect('IN');
      const search = createCall('instr', this.#parseArithmetic(), part);
      this.#expect(')');
      return search;
    }
    const call = createNode('call', name, this.#parseParenthesized());
    if (this.#accept('WITHIN', 'GROUP')) {
      const [, , value, direction] = this.#parseParenthesized();
      if (!value || isKeyword(direction, 'DESC'))
        throw createSqlError('Write WITHIN GROUP (ORDER BY value), in ascending order.');
      call.children.unshift(value, ...(call.children.length ? [createKeyword(',')] : []));
    }
    const suffix: SqlNode[] = [];
    if (this.#peek(1) === '(' && this.#accept('FILTER'))
      suffix.push(createKeyword('FILTER'), this.#parsePrimary());
    if (this.#accept('OVER')) suffix.push(createKeyword('OVER'), this.#parsePrimary());
    return suffix.length ? createSequence(call, ...suffix) : call;
  }
}

/** BETWEEN repeats its operand, so the tree can be exponentially larger than the text. */
function assertTreeSize(root: SqlNode): void {
  const pending = [root];
  for (let count = 0; pending.length; count++) {
    if (count > sqlLimits.statementChars) throw createLimitError('The statement is too complex.');
    for (const child of pending.pop()!.children) pending.push(child);
  }
}

/** Parses one SELECT statement into a group of clauses. Throws for any other statement. */
export function parseSql(sql: string): SqlNode {
  if (typeof sql !== 'string') throw createSqlError(`sql must be a string, not ${typeof sql}.`);
  if (sql.length > sqlLimits.statementChars)
    throw createLimitError(
      `The statement has ${sql.length} characters. The limit is ${sqlLimits.statementChars}.`,
    );
  const statement = new Parser(sql, tokenize(sql)).parseStatement();
  assertTreeSize(statement);
  return statement;
}
