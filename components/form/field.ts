import { isRecord, toText } from '../../src/utils/json.js';
import {
  matchesVariant,
  getAllowedValues,
  expandVariants,
  getDiscriminators,
  getSchemaType,
  getJsonType,
  type FieldSchema,
} from './schema.js';

export type FieldKind =
  | 'text'
  | 'long-text'
  | 'number'
  | 'date'
  | 'date-time'
  | 'boolean'
  | 'choice'
  | 'choices'
  | 'list'
  | 'object'
  | 'union'
  | 'json';

export interface FieldOption {
  value: unknown;
  label: string;
}

interface FieldContext {
  key?: string;
  required?: boolean;
  root?: FieldSchema;
  depth?: number;
}

// Beyond these limits, a value is easier to read and faster to render as JSON.
const maxListItems = 50;
const maxFieldDepth = 8;

const longTextKeyPattern = /description|note|comment|details|summary|body|message|instructions/i;

function getOptions(variants: FieldSchema[]): FieldOption[] | undefined {
  if (!variants.length || !variants.every(getAllowedValues)) return undefined;
  return variants.flatMap((variant) =>
    (getAllowedValues(variant) ?? [])
      .filter((value) => value !== null)
      .map((value) => ({
        value,
        label:
          ('const' in variant && variants.length > 1 && variant.title) || toText(value) || '""',
      })),
  );
}

/** A date input renders an invalid date as empty, so such a value gets a text field. */
function getStringFieldKind({ format = '', maxLength = 0 }: FieldSchema, key: string, text = '') {
  const isValidDate = (date: string) => new Date(date).toJSON()?.slice(0, 10) === date;
  if (format === 'date' && (!text || isValidDate(text))) return 'date';
  if (format === 'date-time' && (!text || (isValidDate(text.slice(0, 10)) && Date.parse(text))))
    return 'date-time';
  const isLong = /textarea|multiline|markdown/.test(format) || maxLength > 255;
  return isLong || longTextKeyPattern.test(key) || text.length > 60 || /[\r\n]/.test(text)
    ? 'long-text'
    : 'text';
}

/**
 * The state of one form field. The value is stored here, since a native control cannot represent
 * every value, and a value that the user does not edit must be returned unchanged.
 */
export class Field {
  readonly key: string;
  readonly required: boolean;
  readonly nullable: boolean;
  readonly schema: FieldSchema;
  readonly kind: FieldKind;
  readonly initialValue: unknown;
  readonly options: FieldOption[] = [];
  /** An object's properties, a list's items, or the selected variant of a union. */
  children: Field[] = [];
  /** The index of a union's selected variant, or -1. */
  variantIndex = -1;

  #value: unknown;
  readonly #variants: FieldSchema[];
  readonly #childContext: FieldContext;
  readonly #variantFields = new Map<number, Field>();

  constructor(schema: unknown, givenValue: unknown, context: FieldContext = {}) {
    const ownSchema: FieldSchema = isRecord(schema) ? schema : {};
    const { key = '', required = true, root = ownSchema, depth = 0 } = context;
    const allVariants = expandVariants(schema, root);
    const variants = allVariants.filter((variant) => getSchemaType(variant) !== 'null');
    this.key = key;
    this.required = required;
    this.nullable =
      variants.length < allVariants.length ||
      allVariants.some((variant) => variant.enum?.includes(null));
    this.schema = variants.length === 1 ? { ...variants[0], ...ownSchema } : ownSchema;
    this.#variants = variants;
    this.#childContext = { root, depth: depth + 1 };

    const value =
      givenValue === undefined ? (this.schema.default ?? allVariants[0]?.default) : givenValue;
    this.options = getOptions(variants) ?? [];
    this.kind = depth > maxFieldDepth ? 'json' : this.#resolveKind(value ?? undefined, depth);
    this.initialValue = this.#value =
      value === undefined && required ? this.#getEmptyValue() : value;
    this.#buildChildren();
  }

  get value(): unknown {
    const { kind, children } = this;
    if (kind === 'union' && children[0]) return children[0].value;
    if (this.isAbsent) return this.#value;
    if (kind === 'list') return children.map(({ value }) => value ?? null);
    if (kind !== 'object') return this.#value;
    const entries = children.map(({ key, value }) => [key, value]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  set value(value: unknown) {
    this.#value = value;
    this.#buildChildren();
  }

  get isAbsent(): boolean {
    return this.#value === undefined || this.#value === null;
  }

  /** Whether the value can be neither omitted nor null. */
  get requiresValue(): boolean {
    return this.required && !this.nullable;
  }

  /** Whether a required value is blank. An empty string counts only if the schema allows it explicitly. */
  get isMissing(): boolean {
    const { value, schema } = this;
    const allowsEmptyString = schema.minLength === 0 || schema.default !== undefined;
    return this.requiresValue && (value === undefined || (value === '' && !allowsEmptyString));
  }

  /** Whether the user can set no value. Omitting a value that has a default would restore the default. */
  get isClearable(): boolean {
    return this.nullable || (!this.required && this.schema.default === undefined);
  }

  /** Whether the field is an array of fixed length. */
  get isTuple(): boolean {
    return Boolean(this.schema.prefixItems);
  }

  /** Sets the value for an emptied control: null, an empty string or undefined, as the schema allows. */
  clear(): void {
    const { initialValue: initial, required, nullable, kind, schema } = this;
    // Omitting a string would restore its default.
    const keepsText = kind.endsWith('text') && (required || schema.default !== undefined);
    if (initial === undefined || initial === null || initial === '') this.value = initial;
    else if (nullable) this.value = null;
    else this.value = keepsText ? '' : undefined;
  }

  /** Removes an optional object or tuple. */
  remove(): void {
    this.value = this.nullable ? null : undefined;
  }

  addItem(): void {
    this.#value ??= [];
    this.children.push(new Field(this.schema.items, undefined, this.#childContext));
  }

  removeItem(item: Field): void {
    this.children = this.children.filter((child) => child !== item);
  }

  /** The display names of a union's variants. */
  get variantNames(): string[] {
    return this.#variants.map((variant) => {
      if (variant.title && variant.title !== this.schema.title) return variant.title;
      const discriminatorValue = toText(getDiscriminators(variant)[0]?.[1]);
      const summary = (getAllowedValues(variant) ?? Object.keys(variant.properties ?? {})).join(
        ', ',
      );
      return discriminatorValue || summary || (getSchemaType(variant) ?? 'JSON');
    });
  }

  /** Selects a variant of a union, or none for -1. Each variant keeps its edits while it is deselected. */
  selectVariant(variantIndex: number, value?: unknown): void {
    const variant = this.#variants[variantIndex];
    if (variant && !this.#variantFields.has(variantIndex)) {
      const variantSchema = { ...variant, description: undefined, default: undefined };
      this.#variantFields.set(
        variantIndex,
        new Field(variantSchema, value, { ...this.#childContext, key: this.key }),
      );
    }
    const selectedField = this.#variantFields.get(variantIndex);
    this.variantIndex = variantIndex;
    this.children = selectedField ? [selectedField] : [];
    if (!selectedField && !this.isAbsent) this.#value = this.nullable ? null : undefined;
  }

  #resolveKind(value: unknown, depth: number): FieldKind {
    const { schema, options } = this;
    const variants = this.#variants;
    if (options.length) {
      // A value that the schema does not allow is listed with the allowed ones.
      if (value !== undefined && !options.some((option) => option.value === value))
        options.unshift({ value, label: toText(value) || '""' });
      return 'choice';
    }
    if (variants.length > 1)
      return value === undefined || variants.some((variant) => matchesVariant(variant, value))
        ? 'union'
        : 'json';

    const type = (variants[0] && getSchemaType(variants[0])) ?? getJsonType(value ?? '');
    if (value !== undefined && getJsonType(value) !== type) return 'json';
    if (type === 'string') return getStringFieldKind(schema, this.key, value as string | undefined);
    if (type === 'number' || type === 'boolean') return type;
    if (type === 'object') return schema.properties || !depth ? 'object' : 'json';
    const items = (value ?? []) as unknown[];
    if (type !== 'array' || items.length > maxListItems) return 'json';
    if (schema.prefixItems)
      return value && items.length < schema.prefixItems.length ? 'json' : 'list';
    if (!isRecord(schema.items)) return 'json';

    const choices = getOptions(expandVariants(schema.items, this.#childContext.root ?? {})) ?? [];
    const checkedChoices = choices.filter((choice) => items.includes(choice.value));
    if (!choices.length || checkedChoices.length !== items.length) return 'list';
    options.push(...choices);
    return 'choices';
  }

  /** The value of a required field that has no initial value. */
  #getEmptyValue(): unknown {
    const { kind, options } = this;
    if (this.nullable) return null;
    if (kind === 'choice' && options.length === 1) return options[0]?.value;
    return ({ boolean: false, list: [], choices: [], object: {} } as Record<string, unknown>)[kind];
  }

  #buildChildren() {
    const value = this.#value;
    const { properties = {}, required = [], prefixItems = [], items } = this.schema;
    this.children = [];
    if (this.isAbsent) return;
    if (this.kind === 'union') {
      const variantIndex = this.#variants.findIndex((variant) => matchesVariant(variant, value));
      this.selectVariant(variantIndex, value);
    } else if (this.kind === 'list') {
      const list = value as unknown[];
      this.children = Array.from(
        { length: Math.max(list.length, prefixItems.length) },
        (_, index) => new Field(prefixItems[index] ?? items, list[index], this.#childContext),
      );
    } else if (this.kind === 'object') {
      // Properties that the schema does not declare are rendered too, since they are submitted.
      const givenValues = new Map(Object.entries(value as object));
      const schemas = new Map(Object.entries(properties));
      this.children = [...new Set([...schemas.keys(), ...givenValues.keys()])].map(
        (key) =>
          new Field(schemas.get(key), givenValues.get(key), {
            ...this.#childContext,
            key,
            required: required.includes(key),
          }),
      );
    }
  }
}
