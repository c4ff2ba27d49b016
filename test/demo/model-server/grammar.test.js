import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Grammar } from '../../../demo/model-server/chat/grammar.js';

/** The schema's GBNF as a regular expression, with recursion unrolled a few times. */
function compileMatcher(schema) {
  const grammar = new Grammar();
  const lines = grammar.serialize(grammar.addJsonRule(schema)).split('\n');
  const rules = Object.fromEntries(lines.map((line) => line.split(' ::= ')));
  const token = /"(?:[^"\\]|\\.)*"|\[(?:[^\]\\]|\\.)*\]|\{[\d,]+\}|[a-z]\w*|[( ]/g;
  const expand = (name, path) => {
    if (path.filter((outer) => outer === name).length > 1) return '(?!)';
    const source = rules[name].replace(token, (text) => {
      if (text[0] === '"') return `(?:${JSON.parse(text).replace(/[^\w ]/g, '\\$&')})`;
      if (/^[a-z]/.test(text)) return expand(text, [...path, name]);
      return { '(': '(?:', ' ': '' }[text] ?? text;
    });
    return `(?:${source})`;
  };
  const pattern = new RegExp(`^${expand('root', [])}$`);
  return (value) => pattern.test(JSON.stringify(value));
}

it('accepts an object exactly when it has its required properties', () => {
  const property = fc.record({ isRequired: fc.boolean(), isGiven: fc.boolean() });
  fc.assert(
    fc.property(fc.array(property, { minLength: 1, maxLength: 5 }), (list) => {
      const namesWhere = (flag) => list.flatMap((item, index) => (item[flag] ? `p"${index}` : []));
      const accepts = compileMatcher({
        type: 'object',
        properties: Object.fromEntries(list.map((_, index) => [`p"${index}`, { type: 'integer' }])),
        required: namesWhere('isRequired'),
      });
      const value = Object.fromEntries(namesWhere('isGiven').map((name) => [name, 7]));
      expect(accepts(value)).toBe(list.every(({ isRequired, isGiven }) => isGiven || !isRequired));
      expect(accepts({ ...value, other: 1 })).toBe(false);
    }),
    { seed: 1 },
  );
});

const tree = { type: 'array', items: { $ref: '#/$defs/tree' } };

it.each([
  [{ enum: ['a', 'ñ"', 3, null] }, ['a', 'ñ"', 3, null], ['b', '3']],
  [{ type: ['boolean', 'null'] }, [true, null], [0]],
  [{ anyOf: [{ const: 'all' }, { type: 'number' }] }, ['all', -1.5, 1e21], ['some']],
  [{ type: 'integer', minimum: 0 }, [0, 12], [-1, 1.5]],
  [{ type: 'string', minLength: 1, maxLength: 3 }, ['a', '\n"\\'], ['', 'four']],
  [{ type: 'string' }, ['x'.repeat(1000)], ['x'.repeat(1001)]],
  [
    { type: 'array', items: { const: 1 }, minItems: 1, maxItems: 2 },
    [[1], [1, 1]],
    [[], [1, 1, 1]],
  ],
  [{ type: 'array', items: { const: 1 } }, [[]], [Array(65).fill(1)]],
  [{ type: 'array', prefixItems: [{ const: 1 }, { const: 2 }] }, [[1, 2]], [[2, 1]]],
  [{ type: 'object', additionalProperties: { const: 1 } }, [{}, { a: 1, b: 1 }], [{ a: 2 }]],
  [{ type: 'object', properties: {} }, [{}], [{ a: 1 }]],
  [{ $defs: { tree }, $ref: '#/$defs/tree' }, [[], [[], []]], [[1]]],
  [{}, [1, 'a', [null], { a: true }], []],
])('enforces %j', (schema, validValues, invalidValues) => {
  expect([...validValues, ...invalidValues].filter(compileMatcher(schema))).toEqual(validValues);
});

it('names what is wrong with a schema that it cannot use', () => {
  expect(() => compileMatcher({ $ref: '#/$defs/gone' })).toThrow('refers to #/$defs/gone');
  expect(() => compileMatcher({ type: 'text' })).toThrow('unknown type "text"');
  const deep = Array.from({ length: 100 }).reduce((items) => ({ type: 'array', items }), {});
  expect(() => compileMatcher(deep)).toThrow('nested more than 64 deep');
});
