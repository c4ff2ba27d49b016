export type FieldType = 'string' | 'number' | 'boolean' | 'date';

/** A stored code and its label. */
export interface CodedValue {
  code: string | number;
  name: string;
}

/** How stored values convert to a field's type. The catalog infers it; adapters never set it. */
export interface ValueFormat {
  /** `ambiguous` when values such as "1,200" have two readings and no other value decides. */
  decimalSeparator?: '.' | ',' | 'ambiguous';
  /** No value shows which separator is the decimal one, so the usual reading was taken. */
  isSeparatorAssumed?: boolean;
  /** The unit that values such as "30 m" and "2 km" are converted to. */
  unit?: string;
  /** Some values have no unit, and were read as `unit`. */
  isUnitAssumed?: boolean;
  /** The order of day and month in values such as "03/05/2024". */
  dateOrder?: 'day-first' | 'month-first' | 'ambiguous';
  /** The unit of numeric dates since 1970. 2024 and 20240305 are always `calendar` dates. */
  numericDate?: 'milliseconds' | 'seconds' | 'calendar';
}

export interface LayerField {
  name: string;
  type: FieldType;
  alias?: string;
  description?: string;
  unit?: string;
  /** The IANA time zone of a date field's literals and displayed values. The default is UTC. */
  timeZone?: string;
  /** The coded values, for features whose subtype has no entry in `subtypes`. */
  codes?: CodedValue[];
  /** Coded values that depend on the value of the layer's subtype field. */
  subtypes?: { field: string; domains: { subtype: string | number; codes: CodedValue[] }[] };
  /** Present when stored values need conversion, so a service cannot compare or sort them. */
  format?: ValueFormat;
}

export interface FieldSettings extends Partial<
  Pick<LayerField, 'alias' | 'description' | 'unit' | 'type' | 'timeZone'>
> {
  /** The field's name and values never reach the model. */
  hidden?: boolean;
  /** For numbers stored as text, where the values alone do not decide. */
  decimalSeparator?: '.' | ',';
  /** For dates such as "03/05/2024", where the values alone do not decide. */
  dateOrder?: 'day-first' | 'month-first';
}

/** The app's description of one layer. It overrides inferred and service metadata. */
export interface LayerSettings {
  description?: string;
  /** The field that labels a feature. */
  displayField?: string;
  /** The fields that a place search reads. The default is `displayField`. */
  searchFields?: string[];
  fields?: Record<string, FieldSettings>;
}

/** The `layers` setting, by layer id or title. */
export type LayersSetting = Record<string, LayerSettings>;
