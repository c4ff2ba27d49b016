import Papa from 'papaparse';
import { checkLimit, createFileError } from '../errors.js';
import { getBaseName } from '../file-names.js';
import { getMode } from '../table/find-header.js';
import { readTable } from '../table/read-table.js';
import { createTextDecoder } from '../worker/decode-text.js';
import { serveReader } from '../worker/serve-reader.js';

/** On a tie the first wins, because a comma is the most likely to be part of a value. */
const delimiters = ['\t', ';', '|', ','];
const sampleChars = 200_000;
const sampleRows = 200;

/** Papa Parse's own guess reads 10 rows, and a title or decimal commas mislead it. */
function chooseDelimiter(text: string): string {
  const sample = text.slice(0, sampleChars);
  const scores = delimiters.map((delimiter) => {
    const { data } = Papa.parse<string[]>(sample, {
      delimiter,
      newline: '\n',
      preview: sampleRows,
      skipEmptyLines: true,
    });
    const lengths = data.map(({ length }) => length).filter((length) => length > 1);
    const usualLength = getMode(lengths);
    // One split row is not evidence, unless the file has no other.
    if (lengths.length < Math.min(2, data.length)) return 0;
    return (
      (lengths.length + lengths.filter((length) => length === usualLength).length) / data.length
    );
  });
  const maxScore = Math.max(...scores);
  return maxScore > 0 ? delimiters[scores.indexOf(maxScore)]! : '\t';
}

function parseRows(text: string, delimiter: string, onProgress: (fraction: number) => void) {
  const rows: string[][] = [];
  let cellCount = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    // The fast mode splits the whole text before the first step, and so before any limit applies.
    fastMode: false,
    step({ data, errors: [error], meta }) {
      if (error)
        throw createFileError(`Row ${rows.length + 1} has a misplaced quote: ${error.message}.`);
      rows.push(data);
      checkLimit('tableCells', (cellCount += data.length));
      // The margin allows for a header and empty rows. The exact count is checked later.
      checkLimit('features', rows.length / 2 - sampleRows);
      onProgress(meta.cursor / text.length);
    },
  });
  return rows;
}

serveReader(({ files: [{ name, bytes }], options }, onProgress) => {
  // Papa Parse takes one kind of line ending, and an edited file can have several.
  const source = createTextDecoder(options.encoding)(bytes).replace(/\r\n?/g, '\n');
  if (source.slice(0, sampleChars).includes('\0'))
    throw createFileError(
      'The text has NUL characters, so it is binary or UTF-16. For UTF-16, set the option encoding.',
    );
  // Excel reads a first line such as "sep=;" as the delimiter. It becomes an empty row.
  const [declaration = '', declaredDelimiter] = /^"?sep=(.)"?(?=\n)/i.exec(source) ?? [];
  const text = source.slice(declaration.length);
  const delimiter = declaredDelimiter ?? chooseDelimiter(text);
  const rows = parseRows(text, delimiter, (fraction) => onProgress(fraction / 2));
  const layer = readTable(getBaseName(name), rows, { ...options, delimiter }, (fraction) =>
    onProgress((1 + fraction) / 2),
  );
  return layer ? [layer] : [];
});
