import { ApiError } from '../api-error.js';
import type { Schema } from './request.js';

// A small model that never closes a string or a list would otherwise fill the context with it.
const maxStringChars = 1000;
const maxItems = 64;
const maxDepth = 64;

const baseRules = [
  String.raw`char ::= [^"\\\x00-\x1f] | "\\" (["\\/bfnrt] | "u" [0-9a-fA-F]{4})`,
  'comma ::= "," " "?',
  'colon ::= ":" " "?',
  'natural ::= "0" | [1-9] [0-9]{0,15}',
  'fraction ::= ("." [0-9]{1,16})? ([eE] [-+]? [0-9]{1,2})?',
];

const isSchema = (value: unknown): value is Schema => typeof value === 'object' && value !== null;
const readCount = (value: unknown, fallback: number) =>
  Number.isInteger(value) && Number(value) >= 0 ? Number(value) : fallback;

/** GBNF for exactly this text. */
export const toLiteral = (text: string) => JSON.stringify(text);
const toJsonLiteral = (value: unknown) => toLiteral(JSON.stringify(value));

/**
 * Turns JSON Schemas into llama.cpp's GBNF. Unlike node-llama-cpp's own converter it keeps optional
 * properties optional. It enforces structure, types, enums and lengths. The caller must
 * validate patterns and ranges.
 */
export class Grammar {
  readonly #rules: string[] = [];
  readonly #names = new Map<unknown, string>();
  #depth = 0;

  /** The whole grammar, starting at `root`. */
  serialize(root: string): string {
    const rules = this.#rules.map((rule, index) => `r${index} ::= ${rule}`);
    return [`root ::= ${root}`, ...rules, ...baseRules].join('\n');
  }

  addRule(body: string): string {
    return `r${this.#rules.push(body) - 1}`;
  }

  /** The name of a rule for JSON that fits `schema`. References are looked up in `root`. */
  addJsonRule(schema: unknown, root = schema): string {
    const key = isSchema(schema) ? schema : 'anything';
    const existingName = this.#names.get(key);
    if (existingName) return existingName;
    this.#depth++;
    if (this.#depth > maxDepth) throw createSchemaError(`is nested more than ${maxDepth} deep`);
    // The name is reserved first, since the schema may be recursive.
    const index = this.#rules.length;
    const name = this.addRule('');
    this.#names.set(key, name);
    this.#rules[index] = this.#buildAlternatives(isSchema(schema) ? schema : {}, root).join(' | ');
    this.#depth--;
    return name;
  }

  #buildAlternatives(schema: Schema, root: unknown): string[] {
    if (typeof schema.$ref === 'string')
      return [this.addJsonRule(resolveReference(schema.$ref, root), root)];
    if ('const' in schema) return [toJsonLiteral(schema.const)];
    if (Array.isArray(schema.enum) && schema.enum.length) return schema.enum.map(toJsonLiteral);
    const options = schema.anyOf ?? schema.oneOf ?? (schema.allOf as unknown[])?.slice?.(0, 1);
    if (Array.isArray(options) && options.length && !schema.properties)
      return options.map((option) => this.addJsonRule(option, root));

    const anyType = ['string', 'number', 'boolean', 'null', 'object', 'array'];
    const types = [schema.type ?? (schema.properties ? 'object' : anyType)].flat();
    return types.map((type) => this.#buildTypeRule(type, schema, root));
  }

  #buildTypeRule(type: unknown, schema: Schema, root: unknown): string {
    const sign = Number(schema.minimum ?? schema.exclusiveMinimum) >= 0 ? '' : '"-"? ';
    switch (type) {
      case 'string': {
        const max = Math.min(readCount(schema.maxLength, maxStringChars), maxStringChars);
        const min = Math.min(readCount(schema.minLength, 0), max);
        return `${toLiteral('"')} char{${min},${max}} ${toLiteral('"')}`;
      }
      case 'integer':
        return `${sign}natural`;
      case 'number':
        return `${sign}natural fraction`;
      case 'boolean':
        return '"true" | "false"';
      case 'null':
        return '"null"';
      case 'array':
        return this.#buildArrayRule(schema, root);
      case 'object':
        return this.#buildObjectRule(schema, root);
      default:
        throw createSchemaError(`has the unknown type ${JSON.stringify(type)}`);
    }
  }

  #buildArrayRule(schema: Schema, root: unknown): string {
    const tuple = schema.prefixItems ?? schema.items;
    if (Array.isArray(tuple))
      return `"[" ${tuple.map((item) => this.addJsonRule(item, root)).join(' comma ')} "]"`;
    const max = Math.min(readCount(schema.maxItems, maxItems), maxItems);
    const min = Math.min(readCount(schema.minItems, 0), max);
    return `"[" ${buildListRule(this.addJsonRule(schema.items, root), min, max)} "]"`;
  }

  #buildObjectRule(schema: Schema, root: unknown): string {
    const { properties, required, additionalProperties: additional } = schema;
    const entries = Object.entries(isSchema(properties) ? properties : {});
    if (!entries.length && additional !== false && (!properties || additional)) {
      const member = `${this.#buildTypeRule('string', {}, root)} colon ${this.addJsonRule(additional, root)}`;
      return `"{" ${buildListRule(this.addRule(member), 0, maxItems)} "}"`;
    }

    // Built from the last property backwards: rules for the remaining members, with and without a comma.
    let withoutComma = '""';
    let withComma = '""';
    for (const [name, property] of entries.toReversed()) {
      const member = `${toJsonLiteral(name)} colon ${this.addJsonRule(property, root)} ${withComma}`;
      const isRequired = Array.isArray(required) && required.includes(name);
      withoutComma = this.addRule(isRequired ? member : `${member} | ${withoutComma}`);
      withComma = this.addRule(isRequired ? `comma ${member}` : `comma ${member} | ${withComma}`);
    }
    return `"{" ${withoutComma} "}"`;
  }
}

function buildListRule(item: string, min: number, max: number): string {
  if (!max) return '';
  const tail = max > 1 ? ` (comma ${item}){${Math.max(0, min - 1)},${max - 1}}` : '';
  return `(${item}${tail})${min ? '' : '?'}`;
}

const createSchemaError = (reason: string) =>
  new ApiError({ status: 400, message: `A JSON Schema in the request ${reason}.` });

function resolveReference(reference: string, root: unknown): unknown {
  const [start, ...keys] = decodeURIComponent(reference).split('/');
  let found = start === '#' ? root : undefined;
  for (const key of keys)
    found = isSchema(found) ? found[key.replaceAll('~1', '/').replaceAll('~0', '~')] : undefined;
  if (found === undefined)
    throw createSchemaError(`refers to ${reference}, which it does not define`);
  return found;
}
