import { readLayers } from 'assistant-shell';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createFile, createWorkbook } from './files.js';
import { getRejection, matchPosition, readOnlyLayer, summarizeLayer } from './results.js';

const readCsv = (content, options) => readOnlyLayer(createFile('sites.csv', content), options);

describe('delimited text', () => {
  const header = 'code,lat,lon,area,opened';
  const body = '007,52.52,13.405,1200.5,2024-03-25\n120,48.137,11.575,3.25,2024-04-01';
  const clean = `${header}\n${body}\n`;

  it.each([
    ['as written', clean, []],
    ['a BOM and CRLF', `\ufeff${clean.replaceAll('\n', '\r\n')}`, []],
    ['mixed line endings', clean.replace('\n', '\r'), []],
    ['tabs', clean.replaceAll(',', '\t'), []],
    ['semicolons and decimal commas', clean.replaceAll(',', ';').replaceAll('.', ','), []],
    ['a declared delimiter', `sep=|\n${clean.replaceAll(',', '|')}`, []],
    ['padded cells', clean.replaceAll(',', ' , '), []],
    ['empty rows', `\n${header}\n,,,,\n${body}\n\n`, []],
    ['trailing delimiters', clean.replaceAll('\n', ',\n'), []],
    ['a repeated header', `${clean}${header}\n`, []],
    ['thousands separators', clean.replace('1200.5', '"1,200.5"'), []],
    ['dates with the day first', clean.replace(/(\d{4})-(\d\d)-(\d\d)/g, '$3/$2/$1'), []],
    ['a title', `Sites, by district\n\n${clean}`, ['title-rows-skipped']],
    ['a total', `${clean}Total,,,1203.75,`, ['total-row-skipped']],
    ['a padded title', `Sites,,,,\n${clean}`, ['title-rows-skipped']],
  ])('gives the same layer with %s', async (_, text, codes) => {
    expect(await readCsv(text)).toEqual({
      name: 'sites',
      rows: [
        { code: '007', lat: 52.52, lon: 13.405, area: 1200.5, opened: '2024-03-25' },
        { code: '120', lat: 48.137, lon: 11.575, area: 3.25, opened: '2024-04-01' },
      ],
      coordinates: [
        [13.405, 52.52],
        [11.575, 48.137],
      ],
      codes,
    });
  });

  it.each([
    `Latitude,Longitude\n33°30'36"S,70°15'W`,
    'lat;lng\nS 33 30,6;W 70 15',
    'stop_lat,stop_lon\n-33:30:36,70.25W',
    'Latitude (N),Longitude (E)\n-33.51,289.75',
    'lat_deg,lat_min,lat_sec,lat_hem,lon_deg,lon_min,lon_sec,lon_hem\n33,30,36,S,70,15,0,W',
    'lat,lon\n33.51-,70.25-',
    'lat,lon\n-３３．５１,-７０．２５',
    'lat,lat_dir,lon,lon_dir\n33.51,South,70.25,W',
    'name,geom\na,SRID=4326;POINT (-70.25 -33.51)',
  ])('locates %j', async (text) => {
    const { coordinates, codes } = await readCsv(text);
    expect(coordinates).toEqual([matchPosition([-70.25, -33.51])]);
    expect(codes).toEqual([]);
  });

  it('keeps the sign of an angle whose degrees are -0', async () => {
    const text = 'lat_d,lat_m,lon_d,lon_m\n51,30,-0,7.5';
    expect((await readCsv(text)).coordinates).toEqual([[-0.125, 51.5]]);
  });

  it('keeps and counts the rows that cannot be located', async () => {
    const text = 'lat,lon\n1,2\n3,4\n5,6\n,7\nabc,8\n95,9\n10°E,10\n10 75 0,11';
    const [{ data, warnings }] = await readLayers(createFile('sites.csv', text));
    expect(data.features.map(({ geometry }) => Boolean(geometry)).lastIndexOf(true)).toBe(2);
    expect(data.features).toHaveLength(8);
    expect(warnings).toMatchObject([{ code: 'rows-not-located', values: { count: 5 } }]);
  });

  it('reads a plain table, and keeps the cells that a number would alter', async () => {
    const text =
      'id,size,n,price_x,price_y\n12345678901234567890,30 m,1,1,2\n2,2 km,n/a,3,4\n3,,3,5,6';
    expect(await readCsv(text)).toMatchObject({
      rows: [
        { id: '12345678901234567890', size: '30 m', n: 1 },
        { id: '2', size: '2 km', n: 'n/a' },
        { id: '3', size: null, n: 3 },
      ],
      coordinates: [null, null, null],
      codes: [],
    });
  });

  it.each(['name,n\na,1\nb,2\nc,3', 'name,n\nShell,4\nBP,5\nTotal,6'])(
    'keeps the last row of %j',
    async (text) => {
      expect((await readCsv(text)).rows).toHaveLength(3);
    },
  );

  it('gives every column a distinct name', async () => {
    const { rows } = await readCsv(',a,A,__proto__\nw,x,y,z');
    expect(rows).toEqual([{ field_1: 'w', a: 'x', A_2: 'y', __proto___2: 'z' }]);
  });

  it('warns when it reads "1,200" with a thousands separator', async () => {
    expect(await readCsv('name,n\na,"1,200"')).toMatchObject({
      rows: [{ n: 1200 }],
      codes: ['decimal-separator-assumed'],
    });
  });

  it.each([
    ['an extra value', 'a,b\nx,y\nx,y\nx,y,z\nx,y'],
    ['an unclosed quote', 'a,b\nx,"y\nx,y'],
    ['only empty rows', '\n,\n,\n'],
  ])('rejects a file with %s', async (_, text) => {
    await expect(readCsv(text)).rejects.toMatchObject({ code: 'bad-file', fileName: 'sites.csv' });
  });

  it('preserves any quoted text, with any delimiter', async () => {
    const cell = fc
      .string({ unit: fc.constantFrom(...'ab,;|\t"\n é語') })
      .map((text) => `x${text}x`);
    const rows = fc.array(fc.record({ a: cell, b: cell }, { noNullPrototype: true }), {
      minLength: 1,
    });
    const property = fc.asyncProperty(
      rows,
      fc.constantFrom(...',;\t|'),
      async (expected, delimiter) => {
        const lines = [{ a: 'a', b: 'b' }, ...expected].map(({ a, b }) =>
          [a, b].map((text) => `"${text.replaceAll('"', '""')}"`).join(delimiter),
        );
        expect((await readCsv(lines.join('\r\n'))).rows).toEqual(expected);
      },
    );
    await fc.assert(property, { seed: 16, numRuns: 20 });
  });
});

describe('an ambiguous table', () => {
  it.each([
    [
      'encoding',
      Buffer.from('name\nCaf\xe9 \x80', 'latin1'),
      'windows-1252',
      'Café €',
      { name: 'Café €' },
    ],
    [
      'encoding',
      Buffer.from('\ufeffname\r\nŁódź', 'utf16le'),
      'utf-16le',
      'Łódź',
      { name: 'Łódź' },
    ],
    ['decimalSeparator', 'name;n\na;1.200\nb;950', ',', '1.200 = 1200', { n: 1200 }],
    ['decimalSeparator', 'name;n\na;1,234', ',', '1,234 = 1.234', { n: 1.234 }],
    [
      'dateOrder',
      'name,day\na,03/05/2024',
      'day-first',
      '03/05/2024 = 2024-05-03',
      { day: '2024-05-03' },
    ],
    ['headerRow', 'a,1.5\nb,2.5', 0, 'field_1, field_2', { field_1: 'a', field_2: 1.5 }],
    [
      'geometryColumns',
      'from_lat,from_lon,to_lat,to_lon\n1,2,3,4',
      ['to_lon', 'to_lat'],
      '4, 3',
      { to_lat: 3 },
    ],
  ])(
    'rejects with choices for %s, which the option settles',
    async (option, content, value, preview, row) => {
      const error = await getRejection(readCsv(content));
      expect(error).toMatchObject({ code: 'ambiguous-file', option, fileName: 'sites.csv' });
      expect(error.choices).toContainEqual({ value, preview });
      expect((await readCsv(content, { [option]: value })).rows[0]).toMatchObject(row);
    },
  );

  it('takes the decimal separator from another column', async () => {
    expect((await readCsv('a;b\n1.200;0,5')).rows).toEqual([{ a: 1200, b: 0.5 }]);
  });

  it('uses the columns that geometryColumns names, or none', async () => {
    const text = 'lat,lon,a,b\n1,2,3,4';
    expect((await readCsv(text, { geometryColumns: ['a', 'b'] })).coordinates).toEqual([[3, 4]]);
    expect((await readCsv(text, { geometryColumns: [] })).coordinates).toEqual([null]);
    await expect(readCsv(text, { geometryColumns: ['c'] })).rejects.toMatchObject({
      code: 'bad-settings',
    });
  });
});

describe('a workbook', () => {
  it('has a layer for each sheet with data', async () => {
    const workbook = createWorkbook('city.xlsx', {
      Sites: [
        ['Sites in 2024'],
        [],
        ['code', 'lat', 'lon', 'opened'],
        ['007', 52.52, 13.405, { date: 45376 }],
      ],
      Empty: [],
      Visits: [
        ['code', 'time'],
        ['007', { date: 45376.5 }],
      ],
    });
    expect((await readLayers(workbook)).map(summarizeLayer)).toEqual([
      {
        name: 'Sites',
        rows: [{ code: '007', lat: 52.52, lon: 13.405, opened: '2024-03-25' }],
        coordinates: [[13.405, 52.52]],
        codes: ['title-rows-skipped'],
      },
      {
        name: 'Visits',
        rows: [{ code: '007', time: '2024-03-25T12:00:00' }],
        coordinates: [null],
        codes: [],
      },
    ]);
  });

  it('is read when a sheet is several megabytes', async () => {
    const rows = Array.from({ length: 20_000 }, (_, index) => [`site ${index}`, index]);
    const layer = await readOnlyLayer(
      createWorkbook('city.xlsx', { Sheet1: [['name', 'n'], ...rows] }),
    );
    expect([layer.name, layer.rows.length]).toEqual(['city', 20_000]);
  });

  it('is rejected when a distant cell makes a sheet exceed the limit', async () => {
    const workbook = createWorkbook('city.xlsx', { Sheet1: [Array(60).fill(1)] }, 1_000_000);
    await expect(readLayers(workbook)).rejects.toMatchObject({ code: 'too-large' });
  });
});
