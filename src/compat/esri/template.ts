import { isRecord, toText } from '../../utils/json.js';

const getOwnProperty = (value: unknown, key: string) =>
  isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;

/**
 * Replaces `{key}` and `{key.path}` with `values`. Doubled braces are literal, and unknown keys are
 * left unchanged.
 */
export function fillTemplate(template: string, values: object = {}): string {
  return template.replace(/\{\{|\}\}|\{([\p{L}\p{N}_$.-]+)\}/gu, (placeholder, path?: string) => {
    if (!path) return placeholder.charAt(0);
    const value = getOwnProperty(values, path) ?? path.split('.').reduce(getOwnProperty, values);
    return value === undefined ? placeholder : toText(value);
  });
}
