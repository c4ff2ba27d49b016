// What a field is for, judged by its name, when the `layers` setting does not say.
import type { LayerField } from '../types.js';
import { foldText } from './text.js';

/** The words of a name such as `OWNER_NAME` or `createdAt`, in lower case. */
export const splitFieldName = (name: string): string[] =>
  foldText(name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).match(/\p{L}+/gu) ?? [];

const personalPrefix =
  /^(owner|ownr|ownn|taxpayer|tenant|occupant|applicant|grantor|grantee|customer|patient|employee|contact|e?mail|phone|telephone|birth|passw|proprietai?ri|propietari|eigentum|titular)/;
const personalWord =
  /^(own|resident|client|person|user|creator|editor|author|inspector|manager|buyer|seller|holder|tel|mobile|ssn|dob|surname|apellidos?|prenom|vorname|nachname)$/;
const personalName = /(first|last|given|family|middle|user)name/;

/** Whether the name or alias suggests data about a person. The model gets its values only on request. */
export function isPersonalField({ name, alias = '' }: Pick<LayerField, 'name' | 'alias'>): boolean {
  const words = splitFieldName(`${name} ${alias}`);
  return (
    words.some((word) => personalPrefix.test(word) || personalWord.test(word)) ||
    personalName.test(words.join(''))
  );
}

export const isIdField = ({ name }: LayerField) =>
  /^(_*(object|global|f|o)?id|shape_.*)$/i.test(name);

/** Whether the name suggests a key, such as `PARCEL_ID` or `permitNo`. */
export const isKeyField = ({ name }: Pick<LayerField, 'name'>) =>
  /^((object|global|uu|gu|[fgo])?id|no|nr|num|number|ref|code|key|apn|pin)$/.test(
    splitFieldName(name).at(-1) ?? '',
  );

const displayPatterns = [
  /^(name|title|label|nom|nombre|nome|naam|名前|名称)$/i,
  /^(name|nom|nombre)(?![a-z])/i,
  /name|title|label/i,
  /address/i,
];

export function inferDisplayField(fields: readonly LayerField[]): LayerField | undefined {
  const candidates = fields.filter((field) => !isPersonalField(field));
  const texts = candidates.filter(({ type }) => type === 'string');
  // The names of bus lines or sectors may all be numbers.
  return displayPatterns
    .map((pattern, index) => (index ? texts : candidates).find(({ name }) => pattern.test(name)))
    .find(Boolean);
}

/** Whether `values` of `field` may be shown to the model as samples that no query asked for. */
export function canSample(field: LayerField, values: readonly string[]): boolean {
  const identifying = values.filter((value) => /@|\d{5}|\p{Lu}\S* +\p{Lu}/u.test(value));
  const isIdentifying = field.type === 'string' && identifying.length >= values.length / 2;
  return !isPersonalField(field) && !isIdentifying;
}
