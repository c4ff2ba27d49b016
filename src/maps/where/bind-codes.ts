import type { CodedValue, LayerField } from '../types.js';
import { createMembership, joinConditions, type Condition, type Operand } from './syntax.js';

/** Keeps the features whose coded value passes `isMatch` in the domain of their own subtype. */
export function matchCodes(
  { name, codes = [], subtypes }: LayerField,
  isMatch: (codedValue: CodedValue) => boolean,
): Condition | undefined {
  const matchDomain = (domain: CodedValue[], subtypeTest?: Condition): Condition[] => {
    const matches = domain.filter(isMatch).map(({ code }) => code);
    if (!matches.length) return [];
    const test = createMembership({ type: 'field', name }, matches);
    return [subtypeTest ? joinConditions('and', [subtypeTest, test]) : test];
  };
  if (!subtypes?.domains.length) return matchDomain(codes)[0];

  const left: Operand = { type: 'field', name: subtypes.field };
  const hasOwnDomain = createMembership(
    left,
    subtypes.domains.map(({ subtype }) => subtype),
  );
  const parts = [
    ...subtypes.domains.flatMap((domain) =>
      matchDomain(domain.codes, createMembership(left, [domain.subtype])),
    ),
    ...matchDomain(
      codes,
      joinConditions('or', [
        { type: 'null', left },
        { type: 'not', part: hasOwnDomain },
      ]),
    ),
  ];
  return parts.length ? joinConditions('or', parts) : undefined;
}

/** Makes a subtype test unknown where the code is NULL, as any comparison is, so NOT excludes it. */
export function propagateNull(test: Condition, { name }: LayerField): Condition {
  const field: Operand = { type: 'field', name };
  return joinConditions('or', [
    test,
    { type: 'compare', operator: '<>', left: field, right: field },
  ]);
}
