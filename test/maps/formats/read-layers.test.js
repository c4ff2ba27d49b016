import { randomBytes } from 'node:crypto';
import { AssistantError, createMemoryMap, executeSql, readLayers } from 'assistant-shell';
import { describe, expect, it } from 'vitest';
import { fileLimits } from '../../../src/maps/formats/limits.js';
import { createCollection, createFile, createJson, createPoint, createZip } from './files.js';
import { getRejection, matchPosition, readOnlyLayer } from './results.js';

const rowCount = 30_000;
const largeCsv = createFile(
  'sites.csv',
  `id,lat,lon\n${Array.from({ length: rowCount }, (_, index) => `${index},1.5,2.5`).join('\n')}`,
);

it('reports rising progress, and returns the rows in order', async () => {
  const fractions = [];
  const { rows } = await readOnlyLayer(largeCsv, {
    onProgress: (fraction) => fractions.push(fraction),
  });
  expect(rows.map(({ id }) => id)).toEqual([...Array(rowCount).keys()]);
  expect([fractions[0], fractions.at(-1)]).toEqual([0, 1]);
  expect(fractions.length).toBeGreaterThan(10);
  expect(fractions).toEqual([...new Set(fractions)].sort((a, b) => a - b));
});

it.each([0, 0.2, 0.9])(
  'rejects with the reason of a signal that aborts at %d',
  async (abortFraction) => {
    const controller = new AbortController();
    const reason = new Error('Stopped');
    const onProgress = (fraction) => fraction >= abortFraction && controller.abort(reason);
    await expect(readLayers(largeCsv, { signal: controller.signal, onProgress })).rejects.toBe(
      reason,
    );
  },
);

it('returns layers and tables that SQL can join', async () => {
  const layers = await readLayers([
    createJson(
      'towns.json',
      createCollection(createPoint(1, 2, { code: '001' }), createPoint(3, 4, { code: '100' })),
    ),
    createFile('people.csv', 'code;count\n001;1.200,5\n100;3\n1;99'),
  ]);
  const map = await createMemoryMap(
    Object.fromEntries(layers.map(({ name, data }) => [name, data])),
  );
  const { rows } = await executeSql(map, 'SELECT sum(count) FROM towns JOIN people USING (code)');
  expect(rows).toEqual([[1203.5]]);
});

it.each([
  ['bad-arguments', 'sites.csv'],
  ['bad-arguments', []],
  ['bad-file', createFile('a.csv', '')],
  ['bad-file', createZip('a.zip', { 'a.png': 'x' })],
  ['bad-settings', largeCsv, { encoding: 'latin99' }],
  ['bad-settings', largeCsv, { headerRow: -1 }],
])('rejects invalid input with %s', async (code, ...args) => {
  const error = await getRejection(readLayers(...args));
  expect(error).toBeInstanceOf(AssistantError);
  expect(error.code).toBe(code);
});

describe("an app's format", () => {
  const format = {
    extensions: ['XY', 'txt'],
    async read(file) {
      const position = (await file.text()).split(' ').map(Number);
      const warnings = [{ code: 'survey-draft', message: 'The survey is a draft.' }];
      return [
        {
          name: 'survey',
          data: createCollection(createPoint(...position)),
          crs: 'EPSG:32633',
          warnings,
        },
      ];
    },
  };

  it.each([
    createFile('a.xy', '500000 0'),
    createFile('a.txt', '500000 0'),
    createZip('a.zip', { 'a.xy': '500000 0' }),
  ])('reads $name, which is then reprojected', async (file) => {
    expect(await readOnlyLayer(file, { formats: [format] })).toEqual({
      name: 'survey',
      rows: [{}],
      coordinates: [matchPosition([15, 0])],
      codes: ['survey-draft'],
    });
  });

  it('has its error as the cause', async () => {
    const cause = new Error('Bad checksum');
    const formats = [{ ...format, read: () => Promise.reject(cause) }];
    await expect(readLayers(createFile('a.xy', 'x'), { formats })).rejects.toMatchObject({
      code: 'bad-file',
      cause,
    });
  });
});

describe('limits', () => {
  it('rejects a large file before reading it', async () => {
    const file = {
      name: 'a.csv',
      size: fileLimits.fileBytes + 1,
      arrayBuffer: () => expect.fail(),
    };
    await expect(readLayers(file)).rejects.toMatchObject({ code: 'too-large' });
  });

  it.each([
    ['a.zip', 'a.csv'],
    ['a.kmz', 'doc.kml'],
    ['a.xlsx', 'xl/workbook.xml'],
  ])('rejects %s by its decompressed size', async (name, path) => {
    // Deflate expands data at most 1,032 times, so the content must be large enough for its size.
    const bytes = Buffer.from(
      await createZip(name, { [path]: randomBytes(600_000) }).arrayBuffer(),
    );
    // The uncompressed size in the central directory.
    bytes.writeUInt32LE(fileLimits.decompressedBytes + 1, bytes.lastIndexOf('PK\x01\x02') + 24);
    await expect(readLayers(createFile(name, bytes))).rejects.toMatchObject({ code: 'too-large' });
  });

  it('rejects an archive with too many entries', async () => {
    const entries = Array.from({ length: fileLimits.archiveEntries + 1 }, (_, index) => [
      `${index}.csv`,
      '',
    ]);
    const archive = createZip('a.zip', Object.fromEntries(entries));
    await expect(readLayers(archive)).rejects.toMatchObject({ code: 'too-large' });
  });
});
