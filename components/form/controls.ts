import { html, nothing } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { toJson, toText } from '../../src/utils/json.js';
import type { Translate } from '../internal/translations.js';
import type { Field } from './field.js';
import type labels from './form.labels.js';

export interface ControlOptions {
  id: string;
  describedBy?: string;
  invalid: boolean;
  t: Translate<keyof typeof labels>;
}

type TextControl = HTMLInputElement | HTMLTextAreaElement;

const inputTypes: Record<string, string> = {
  number: 'number',
  date: 'date',
  'date-time': 'datetime-local',
};

const lengthWithoutSeconds = 'YYYY-MM-DDTHH:mm'.length;
const lengthWithSeconds = 'YYYY-MM-DDTHH:mm:ss'.length;

/** Converts an ISO timestamp to the value of a `datetime-local` input, in the user's time zone. */
function toLocalDateTime(text: string): string {
  const time = new Date(text);
  const shifted = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return shifted
    .toISOString()
    .slice(0, time.getSeconds() ? lengthWithSeconds : lengthWithoutSeconds);
}

function formatFieldValue({ kind, value }: Field): string {
  if (value === undefined || value === null) return '';
  if (kind === 'json') return toJson(value, null, 2);
  return kind === 'date-time' && value ? toLocalDateTime(value as string) : String(value);
}

/** Parses the text of `control` into `field`. Text that cannot be parsed makes `control` invalid. */
function updateFieldFromControl(field: Field, control: TextControl, { t }: ControlOptions) {
  const text = control.value;
  control.setCustomValidity('');
  if (!text) return field.clear();
  switch (field.kind) {
    case 'date-time':
      field.value = new Date(text).toJSON() ?? text;
      break;
    case 'number':
      field.value = Number(text);
      if (/^-?\d+$/.test(text) && !Number.isSafeInteger(field.value))
        control.setCustomValidity(t('formBadNumber'));
      break;
    case 'json':
      try {
        field.value = JSON.parse(text);
      } catch {
        control.setCustomValidity(t('formBadJson'));
      }
      break;
    default:
      field.value = text;
  }
}

function getStepAttribute(field: Field) {
  if (field.kind === 'number') return 'any';
  const hasSeconds =
    field.kind === 'date-time' && formatFieldValue(field).length > lengthWithoutSeconds;
  return hasSeconds ? 1 : nothing;
}

/** Renders the control for text, a number, a date or JSON. Only the first render sets its text. */
export function renderTextControl(field: Field, options: ControlOptions) {
  const { id, describedBy, invalid } = options;
  const { kind, schema, isMissing } = field;
  const text = guard([field], () => formatFieldValue(field));
  const example = schema.examples?.length ? toText(schema.examples[0]) : undefined;
  const handleInput = (event: Event) =>
    updateFieldFromControl(field, event.target as TextControl, options);

  if (kind === 'long-text' || kind === 'json')
    return html`<textarea
      id=${id}
      class=${kind}
      rows="3"
      dir=${kind === 'json' ? 'ltr' : 'auto'}
      placeholder=${example ?? nothing}
      spellcheck=${kind !== 'json'}
      aria-describedby=${describedBy ?? nothing}
      aria-invalid=${invalid}
      ?required=${isMissing}
      ?readonly=${schema.readOnly}
      .value=${text}
      @input=${handleInput}
    ></textarea>`;

  // Not `type="email"` or `"url"`, which sanitize their value.
  const inputMode = { email: 'email', uri: 'url' }[schema.format ?? ''];
  const isNumber = kind === 'number';
  return html`<input
    id=${id}
    type=${inputTypes[kind] ?? 'text'}
    dir=${kind === 'text' ? 'auto' : nothing}
    step=${getStepAttribute(field)}
    min=${(isNumber ? schema.minimum : undefined) ?? nothing}
    max=${(isNumber ? schema.maximum : undefined) ?? nothing}
    placeholder=${(isNumber && !field.nullable ? schema.default : undefined) ?? example ?? nothing}
    inputmode=${inputMode ?? nothing}
    autocomplete="off"
    aria-describedby=${describedBy ?? nothing}
    aria-invalid=${invalid}
    ?required=${isMissing}
    ?readonly=${schema.readOnly}
    .value=${text}
    @input=${handleInput}
  />`;
}

function getSelectState(field: Field) {
  if (field.kind === 'union') {
    return {
      optionLabels: field.variantNames,
      selectedIndex: field.variantIndex,
      selectOption: (index: number) => field.selectVariant(index),
    };
  }
  const { options } = field;
  return {
    optionLabels: options.map(({ label }) => label),
    selectedIndex: options.findIndex(({ value }) => value === field.value),
    selectOption(index: number) {
      if (index < 0) field.clear();
      else field.value = options[index]?.value;
    },
  };
}

/** Renders a `<select>` of a choice's options or a union's variants. The index -1 means no value. */
export function renderSelectControl(field: Field, { id, describedBy, invalid, t }: ControlOptions) {
  const { optionLabels, selectedIndex, selectOption } = getSelectState(field);
  const { isClearable } = field;
  const emptyOption = html`<option value="" ?selected=${selectedIndex < 0}>
    ${t(isClearable ? 'formNone' : 'formChoose')}
  </option>`;
  const renderOption = (label: string, index: number) =>
    html`<option value=${index} ?selected=${index === selectedIndex}>${label}</option>`;
  return html`<select
    id=${id}
    aria-describedby=${describedBy ?? nothing}
    aria-invalid=${invalid}
    ?required=${field.requiresValue}
    ?disabled=${field.schema.readOnly}
    @change=${({ target }: Event) => selectOption(Number((target as HTMLSelectElement).value || -1))}
  >
    ${isClearable || selectedIndex < 0 ? emptyOption : nothing} ${optionLabels.map(renderOption)}
  </select>`;
}

/** Renders one checkbox per option of a `choices` field. */
export function renderCheckboxGroup(field: Field) {
  const getCheckedValues = () => (field.value ?? []) as unknown[];
  const toggleValue = (value: unknown) => {
    const values = getCheckedValues();
    field.value = values.includes(value)
      ? values.filter((other) => other !== value)
      : [...values, value];
  };
  return field.options.map(
    ({ value, label }) =>
      html`<label class="checkable">
        <input
          type="checkbox"
          .checked=${getCheckedValues().includes(value)}
          @change=${() => toggleValue(value)}
        />
        <bdi>${label}</bdi>
      </label>`,
  );
}
