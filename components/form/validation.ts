import type { Translate } from '../internal/translations.js';
import type { Field } from './field.js';
import type labels from './form.labels.js';

type TranslateLabel = Translate<keyof typeof labels>;

/** Explains why the schema rejected the value of `field`, from the keyword that the value violates. */
export function describeRejection({ schema, value }: Field, t: TranslateLabel): string {
  const { minLength = 0, maxLength = Infinity, minimum = -Infinity, maximum = Infinity } = schema;
  if (value === undefined || value === null || value === '') return t('formRequired');
  if (typeof value === 'string') {
    const { length } = [...value];
    if (length < minLength) return t('formMinLength', { count: minLength });
    if (length > maxLength) return t('formMaxLength', { count: maxLength });
  } else if (typeof value === 'number') {
    if (value < minimum) return t('formMinimum', { limit: minimum });
    if (value > maximum) return t('formMaximum', { limit: maximum });
    if (schema.type === 'integer' && !Number.isInteger(value)) return t('formInteger');
  }
  return t('formInvalid');
}

/** Replaces the browser's own validation message, which is in the browser's language. */
export function describeInvalidControl(
  control: HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement,
  t: TranslateLabel,
): string {
  const { badInput, valueMissing, rangeUnderflow, rangeOverflow } = control.validity;
  const { min, max } = control as HTMLInputElement;
  if (rangeUnderflow) return t('formMinimum', { limit: Number(min) });
  if (rangeOverflow) return t('formMaximum', { limit: Number(max) });
  return t(valueMissing && !badInput ? 'formRequired' : 'formInvalid');
}
