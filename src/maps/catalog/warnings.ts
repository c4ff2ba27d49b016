import type { ToolWarning } from '../../conversation/types.js';
import { createArgumentError } from '../errors.js';
import type { LayerField } from '../types.js';
import { truncateValue } from './names.js';

/** The types that stored values are converted to. Every value is valid as a string. */
type ConvertedType = Exclude<LayerField['type'], 'string'>;

const conversionTerms = {
  number: { code: 'values-not-numeric', singular: 'a number', plural: 'numbers' },
  date: { code: 'values-not-dates', singular: 'a date', plural: 'dates' },
  boolean: { code: 'values-not-boolean', singular: 'true or false', plural: 'true or false' },
};

export const getTypeNoun = (type: ConvertedType) => conversionTerms[type].plural;

/** `values` are the stored values of `field` that cannot be converted to its type. */
export function createUnconvertedWarning(field: LayerField, values: unknown[]): ToolWarning {
  const { code, singular, plural } = conversionTerms[field.type as ConvertedType];
  const count = values.length;
  const name = truncateValue(field.name);
  const subject =
    count === 1
      ? `1 value of ${name} is not ${singular} and was`
      : `${count} values of ${name} are not ${plural} and were`;
  return {
    code,
    message: `${subject} treated as missing, such as "${truncateValue(values[0], 30)}".`,
    values: { count, field: field.alias ?? name },
  };
}

/** What inference assumed about `field` without evidence from its values. */
export function listAssumptions({ name, alias, format = {} }: LayerField): ToolWarning[] {
  const warnings: ToolWarning[] = [];
  const field = alias ?? truncateValue(name);
  if (format.isSeparatorAssumed)
    warnings.push({
      code: 'decimal-separator-assumed',
      message: `In ${truncateValue(name)}, a point was read as the decimal separator and a comma as the thousands separator.`,
      values: { field },
    });
  if (format.isUnitAssumed && format.unit)
    warnings.push({
      code: 'unit-assumed',
      message: `Values of ${truncateValue(name)} that have no unit were read as ${format.unit}.`,
      values: { field, unit: format.unit },
    });
  return warnings;
}

export const isAmbiguous = ({ format }: LayerField) =>
  format?.dateOrder === 'ambiguous' || format?.decimalSeparator === 'ambiguous';

export function createAmbiguityError({ name, type }: LayerField): Error {
  const [choices, option] =
    type === 'date'
      ? ['"03/05/2024" may be 3 May (day-first) or March 5 (month-first)', 'dateOrder']
      : ['"1.200" may be 1.2 (decimal point) or 1200 (decimal comma)', 'decimalSeparator'];
  return createArgumentError(
    `The values of ${truncateValue(name)} are ambiguous: a value such as ${choices}. They cannot be compared until the app sets ${option} for this field in its layers setting. Tell the user.`,
  );
}
