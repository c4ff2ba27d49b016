import type { ToolWarning } from '../../conversation/types.js';
import { formatList, scanSimilarTexts, truncateValue } from '../catalog/names.js';
import { foldText, getTextKey } from '../catalog/text.js';
import { filterItems } from '../scan.js';
import type { LayerField } from '../types.js';
import { compileLikePattern } from './evaluate.js';
import { ignoreCase } from './parse.js';
import { createMembership, joinConditions, type Condition, type Operand } from './syntax.js';

export interface TextSource {
  /** A field's distinct texts, or undefined when they are too many to list. */
  listTexts(field: LayerField): Promise<string[] | undefined>;
  /** The same texts, by `getTextKey`. Keys that fail `isNeeded` may be omitted. */
  getSpellings(
    field: LayerField,
    isNeeded: (key: string) => boolean,
  ): Promise<Map<string, string[]> | undefined>;
  warn(warning: ToolWarning): void;
}

const maxHints = 5;

/** Makes "Fire Station" equal to `fire_station`. Signs and digits still differ, as in "A+" and "A-". */
const unifySeparators = (key: string) =>
  !/[_-]/.test(key) ? key : key.replace(/_|(?<=\p{L})-(?=\p{L})/gu, ' ');

/** Binds text literals to the stored spellings, so that a service compares them as the catalog does. */
export class TextBinder {
  /** For the model: the nearest stored values of each literal that matches none. */
  readonly hints: string[] = [];

  constructor(private readonly source: TextSource) {}

  async bindEquality(field: LayerField, literals: string[]): Promise<Condition> {
    const left: Operand = { type: 'field', name: field.name };
    const keys = new Set(literals.map((literal) => unifySeparators(getTextKey(literal))));
    const index = await this.source.getSpellings(field, (key) => keys.has(unifySeparators(key)));
    if (!index) {
      const upperCase = literals.map((literal) => literal.toUpperCase());
      const exact = createMembership(left, literals);
      if (literals.every((literal, index) => literal.toLowerCase() === upperCase[index]))
        return exact;
      const anyCase = createMembership({ type: 'call', name: 'UPPER', operand: left }, upperCase);
      // Databases differ from JavaScript in the upper case of letters such as ß.
      return /^[ -~]*$/.test(literals.join('')) ? anyCase : joinConditions('or', [exact, anyCase]);
    }

    const missing = literals.filter((literal) => !index.has(getTextKey(literal)));
    const variants = new Map<string, string[]>(
      missing.map((literal) => [unifySeparators(getTextKey(literal)), []]),
    );
    if (missing.length)
      for (const [key, spellings] of index) variants.get(unifySeparators(key))?.push(...spellings);
    const values = literals.flatMap((literal) => {
      const key = getTextKey(literal);
      return index.get(key) ?? variants.get(unifySeparators(key)) ?? [];
    });
    const absent = missing.filter(
      (literal) => !variants.get(unifySeparators(getTextKey(literal)))?.length,
    );
    for (const literal of absent) await this.#reportAbsent(field, 'is', literal);
    return createMembership(left, [...new Set([...values, ...absent])]);
  }

  async bindLike(
    field: LayerField,
    like: Extract<Condition, { type: 'like' }>,
  ): Promise<Condition> {
    const { left, pattern, escape } = like;
    const texts = await this.source.listTexts(field);
    if (!texts) return ignoreCase(like);
    const isExact = compileLikePattern(pattern, escape);
    const isUpperCase = compileLikePattern(pattern.toUpperCase(), escape?.toUpperCase());
    const isFolded = compileLikePattern(foldText(pattern), escape && foldText(escape));
    const matches = await filterItems(texts, (text) => isFolded(foldText(text)) || isExact(text));
    const accented = await filterItems(matches, (text) => !isUpperCase(text.toUpperCase()));
    if (accented.length)
      return joinConditions('or', [ignoreCase(like), createMembership(left, accented)]);
    if (!matches.length) await this.#reportAbsent(field, 'is like', pattern);
    const inexact = await filterItems(matches, (text) => !isExact(text));
    return inexact.length ? ignoreCase(like) : like;
  }

  async #reportAbsent(field: LayerField, verb: string, literal: string): Promise<void> {
    if (this.hints.length >= maxHints) return;
    const texts = (await this.source.listTexts(field)) ?? [];
    const message = `No ${field.name} ${verb} '${truncateValue(literal)}'.`;
    const nearestValues = formatList(await scanSimilarTexts(texts, literal.replaceAll('%', '')));
    this.hints.push(`${message} Nearest real values: ${nearestValues}.`);
    this.source.warn({
      code: 'value-not-found',
      message: message,
      values: { field: field.alias ?? field.name, value: truncateValue(literal) },
    });
  }
}
