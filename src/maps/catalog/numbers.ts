import { findUnit, type Unit } from './units.js';

/** A number written as text, read with each decimal separator. A reading that is invalid is NaN. */
export interface NumberReadings {
  '.': number;
  ',': number;
  unit?: Unit;
}

const maxTextLength = 64;
const numberPattern =
  /^([+-]?)(?:([A-Z]{0,2}\p{Sc}|[A-Z]{3}(?= )) ?)?([+-]?)([.,]?\d(?:[\d.,' ]*\d)?)(e[+-]?\d+)? ?(.*)$/iu;

/** Groups have three digits. The Indian system has groups of two before the last. */
const readingPatterns = {
  '.': /^(?:\d*|[1-9]\d{0,2}([,' ])(?:\d{3}\1)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/,
  ',': /^(?:\d*|[1-9]\d{0,2}([.' ])(?:\d{3}\1)*\d{3})(?:,\d+)?$/,
};

/** Replaces Arabic, Persian and full-width digits, and typographic signs and spaces, with ASCII. */
export function normalizeDigits(text: string): string {
  if (/^[!-~]+(?: [!-~]+)*$/.test(text)) return text;
  return text
    .replace(/[٠-٩۰-۹０-９]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/\u2212|^\s*\u2013/g, '-')
    .replace(/\u2019/g, "'")
    .replace(/\s+/g, ' ')
    .trim();
}

function readDigits(digits: string, exponent: string, separator: '.' | ','): number {
  if (!readingPatterns[separator].test(digits)) return NaN;
  const ungrouped = digits.replace(separator === '.' ? /[,' ]/g : /[.' ]/g, '');
  const value = Number(ungrouped.replace(',', '.') + exponent);
  return Number.isFinite(value) ? value : NaN;
}

export function parseNumberText(text: string): NumberReadings | undefined {
  if (text.length > maxTextLength) return undefined;
  if (/^\d+$/.test(text)) return { '.': Number(text), ',': Number(text) };
  // Rejects most dates and names before the slower patterns run.
  if (/^(\d{4}-\d|[A-Za-z]{4})/.test(text)) return undefined;
  // Accountants write a negative amount as (1,200), $(1,200) or 1,200-.
  const signed = normalizeDigits(text)
    .replace(/^(\p{Sc} ?)?\(([^()]+)\)$/u, '-$1$2')
    .replace(/^([\d.,]+[.,]\d+)-$/, '-$1');
  const match = numberPattern.exec(signed);
  if (!match) return undefined;
  const [, outerSign, prefix, innerSign, digits = '', exponent = '', suffix] = match;
  const unitText = prefix || suffix;
  const unit = unitText ? findUnit(unitText) : undefined;
  if ((prefix && suffix) || (outerSign && innerSign) || (unitText && !unit)) return undefined;
  const sign = (outerSign || innerSign) === '-' ? -1 : 1;
  const dot = sign * readDigits(digits, exponent, '.');
  const comma = sign * readDigits(digits, exponent, ',');
  return Number.isNaN(dot) && Number.isNaN(comma) ? undefined : { '.': dot, ',': comma, unit };
}

/** Digits that conversion would alter: a leading zero, a phone number, or more than a double holds. */
export const isNumericCode = (text: string) => /^\s*(0\d+|\+\d{8,}|\d{16,})\s*$/.test(text);
