const signedNumber = /^[+-]\d[\d.,]*%?$/;
// Where commas are decimal marks, a spreadsheet starts a new cell at a semicolon instead.
const formulaStart = /(^\s*|[;\t\n])(?=[=+\-@＝＋－＠])/g;

function formatCsvCell(text: string): string {
  const escapedText = signedNumber.test(text) ? text : text.replace(formulaStart, "$1'");
  return `"${escapedText.replaceAll('"', '""')}"`;
}

/** Formats `rows` as CSV, escaping spreadsheet formulas. The byte order mark makes Excel read UTF-8. */
export function toCsv(rows: string[][]): string {
  // `Array.from` also visits the holes of a sparse row.
  const lines = rows.map((cells) =>
    Array.from(cells, (cell = '') => formatCsvCell(cell)).join(','),
  );
  return `\ufeff${lines.map((line) => `${line}\r\n`).join('')}`;
}
