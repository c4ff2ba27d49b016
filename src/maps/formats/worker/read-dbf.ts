// The attribute table of a Shapefile. The DBF parser of shpjs is not used: it keeps deleted records,
// reads a missing logical as false, shifts dates by the time zone and replaces undecodable text.
import { checkLimit, createFileError } from '../errors.js';
import { makeFieldNames } from '../table/field-names.js';

const descriptorBytes = 32;
const descriptorTerminator = 0x0d;
const deletedFlag = 0x2a;

function parseValue(text: string, type: string): unknown {
  if (!text) return null;
  switch (type) {
    case 'N':
    case 'F':
      // A writer fills a missing number with asterisks.
      if (Number.isNaN(Number(text))) return /^\*+$/.test(text) ? null : text;
      return /^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text)) ? text : Number(text);
    case 'D':
      return /^0+$/.test(text) ? null : text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
    case 'L':
      return text === '?' ? null : /^[ty]/i.test(text);
    default:
      return text;
  }
}

/** The properties of each record. A deleted record is undefined. */
export function readDbf(bytes: Uint8Array, decodeText: (bytes: Uint8Array) => string) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const recordCount = view.getUint32(4, true);
  const headerBytes = view.getUint16(8, true);
  const recordBytes = view.getUint16(10, true);
  if (headerBytes + recordCount * recordBytes > bytes.length)
    throw createFileError(`The .dbf is truncated: it declares ${recordCount} records.`);
  checkLimit('features', recordCount);

  const readText = (start: number, length: number) => {
    const field = bytes.subarray(start, start + length);
    const end = field.indexOf(0);
    return decodeText(end < 0 ? field : field.subarray(0, end)).trim();
  };
  const fields: { name: string; type: string; offset: number; length: number }[] = [];
  let offset = 1;
  for (
    let start = descriptorBytes;
    start + descriptorBytes <= headerBytes && bytes[start] !== descriptorTerminator;
    start += descriptorBytes
  ) {
    const [type, length] = [String.fromCharCode(bytes[start + 11]!), bytes[start + 16]!];
    fields.push({ name: readText(start, 11), type, offset, length });
    offset += length;
  }
  checkLimit('tableCells', recordCount * fields.length);

  const names = makeFieldNames(fields.map(({ name }) => name));
  return Array.from({ length: recordCount }, (_, recordIndex) => {
    const start = headerBytes + recordIndex * recordBytes;
    if (bytes[start] === deletedFlag) return undefined;
    const properties: Record<string, unknown> = {};
    for (const [index, { type, offset, length }] of fields.entries())
      properties[names[index]!] = parseValue(readText(start + offset, length), type);
    return properties;
  });
}
