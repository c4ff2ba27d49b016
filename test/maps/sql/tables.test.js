import { highlightOnMap } from 'assistant-shell';
import { describe, expect, it } from 'vitest';
import { runQuery } from '../../../src/maps/sql/run-query.ts';
import { extendLayers, toColumn, toLayer } from '../../helpers/catalog.js';
import { createSqlMap } from '../../helpers/sql.js';
import { collection, point, town } from '../../helpers/town.js';

describe('a layer as a table', () => {
  it('returns rows as arrays, with geometry as GeoJSON', async () => {
    const { query } = await createSqlMap(town);
    expect(await query("SELECT * FROM places WHERE kind = 'hall';")).toEqual({
      columns: ['name', 'kind', 'seats', 'geom'],
      rows: [['North Hall', 'hall', 200, { type: 'Point', coordinates: [10, 50.006] }]],
      rowCount: 1,
      warnings: [],
    });
    expect((await query('SELECT geom FROM zones')).rows).toEqual([
      [town.zones.features[0].geometry],
    ]);
  });

  it.each(['"Bus Stops"', 'bus_stops', 'BusStop', '`bus stops`'])('is named %s', async (name) => {
    const { getValue } = await createSqlMap({ 'Bus Stops': town.places });
    expect(await getValue(`SELECT count(*) FROM ${name}`)).toBe(6);
  });

  it("has the catalog's types, and warns of values that are not of them", async () => {
    const { query } = await createSqlMap({
      items: toLayer([
        { price: '1,200.50', zip: '01234', opened: '25/12/2024', isOpen: true, tags: ['a'] },
        { price: '3', zip: '99999', opened: '2024-03-05T14:30:00Z', isOpen: false },
        { price: 'n/a' },
      ]),
    });
    const { rows, warnings } = await query('SELECT price, zip, opened, isOpen, tags FROM items');
    expect(rows).toEqual([
      [1200.5, '01234', '2024-12-25', true, '["a"]'],
      [3, '99999', '2024-03-05 14:30:00', false, null],
      [null, null, null, null, null],
    ]);
    expect(warnings.map(({ code }) => code)).toEqual(['values-not-numeric']);
  });

  it('rejects a query that names a field of ambiguous dates', async () => {
    const items = toLayer(toColumn('opened', ['03/05/2024', '04/06/2024']));
    const { getError, getValue } = await createSqlMap({ items });
    expect(await getError('SELECT max(opened) FROM items')).toMatchObject({
      code: 'bad-arguments',
    });
    expect(await getValue('SELECT * FROM items')).toBe('03/05/2024');
  });

  it('keeps fields whose names SQLite cannot tell apart', async () => {
    const items = toLayer([{ name: 'a', NAME: 'b', geom: 'c', 'x "y"': 1, end: 2 }]);
    const { query, getRows } = await createSqlMap({ items });
    const { columns } = await query('SELECT * FROM items');
    expect(columns).toEqual(['name', 'NAME_2', 'geom_2', 'x "y"', 'end', 'geom']);
    expect(await getRows('SELECT NAME_2, "x ""y""", end FROM items')).toEqual([['b', 1, 2]]);
  });

  it('follows edits in place', async () => {
    const places = structuredClone(town.places);
    const { getRows } = await createSqlMap({ places });
    const sql = 'SELECT count(*), sum(seats), max(ST_X(geom)) FROM places';
    expect(await getRows(sql)).toEqual([[6, 264, 10.02]]);
    places.features[0].properties.seats = 11;
    places.features[1].geometry.coordinates[0] = 12;
    places.features.push(point(1, 1, { seats: 100 }));
    expect(await getRows(sql)).toEqual([[7, 365, 12]]);
  });

  it('warns of geometry that is not in degrees, which is NULL', async () => {
    const items = collection([point(500_000, 4_000_000, {}), point(1, 1, {})]);
    const { query } = await createSqlMap({ items });
    expect(await query('SELECT count(geom) FROM items')).toMatchObject({
      rows: [[1]],
      warnings: [{ code: 'invalid-geometry', values: { count: 1 } }],
    });
  });
});

describe('other tables', () => {
  it('has the view and the selection', async () => {
    const { map, getColumn } = await createSqlMap(town);
    await map.goTo({ center: [10.02, 50.01], zoom: 16 });
    const sql = 'SELECT p.name FROM places p JOIN map_view v ON ST_Intersects(v.geom, p.geom)';
    expect(await getColumn(sql)).toEqual(['Far Inn']);
    await highlightOnMap(map, town.places.features[2], { selected: true });
    expect(await getColumn('SELECT name FROM map_selection')).toEqual(['North Hall']);
  });

  it('has the named tables that the statement uses', async () => {
    const { map } = await createSqlMap(town);
    const tables = [
      {
        name: 'result_1',
        getData: () => toLayer([{ code: '7' }]),
        fields: [{ name: 'code', type: 'string' }],
      },
      { name: 'unused', getData: () => expect.unreachable() },
    ];
    const result = await runQuery(map, 'SELECT code FROM result_1, zones', { tables });
    expect(result).toMatchObject({ rows: [['7']], layerIds: ['zones'] });
  });
});

describe('the layers setting', () => {
  const layers = {
    places: { fields: { kind: { hidden: true }, seats: { unit: 'kg', alias: 'Load' } } },
  };

  it('removes a hidden field from every table and error', async () => {
    const { map } = await createSqlMap(town);
    await highlightOnMap(map, town.places.features[2], { selected: true });
    const options = { layers, tables: [{ name: 'shared', getData: () => town.places }] };
    for (const table of ['places', 'map_selection', 'shared']) {
      const { columns } = await runQuery(map, `SELECT * FROM ${table}`, options);
      expect(columns).toEqual(['name', 'seats', 'geom']);
      const error = await runQuery(map, `SELECT kinds FROM ${table}`, options).catch(
        (error) => error,
      );
      expect(error.message).toContain('name, seats, geom');
      await expect(runQuery(map, `SELECT kind FROM ${table}`, options)).rejects.toThrow();
    }
  });

  it('gives result columns their types and units', async () => {
    const { map } = await createSqlMap(town);
    const sql = `WITH sized AS (SELECT ST_Area(geom) AS size, geom FROM zones)
      SELECT seats, sum(seats), round(sum(size) / 1e6, 1), ST_Distance(p.geom, z.geom) / 1000,
        count(*), name, p.geom, seats > 1, DATE '2024-01-01' FROM places p, sized z`;
    expect((await runQuery(map, sql, { layers })).columnTypes).toEqual([
      { type: 'number', unit: 'kg', label: 'Load' },
      { type: 'number', unit: 'kg' },
      { type: 'number', unit: 'km²' },
      { type: 'number', unit: 'km' },
      { type: 'number' },
      { type: 'string' },
      { type: 'geometry' },
      { type: 'boolean' },
      { type: 'date' },
    ]);
  });

  it('shows and compares dates in the time zone of the field', async () => {
    const { map } = await createSqlMap({ items: toLayer([{ at: '2024-03-01T02:00:00Z' }]) });
    const options = { layers: { items: { fields: { at: { timeZone: 'America/New_York' } } } } };
    const sql = "SELECT at, at = '2024-02', at = '2024-03-01T02:00:00Z' FROM items";
    expect((await runQuery(map, sql, options)).rows).toEqual([['2024-02-29 21:00:00', true, true]]);
  });
});

describe('a service', () => {
  const codes = [
    { code: 1, name: 'Oak' },
    { code: 2, name: 'Elm' },
  ];
  const fields = [
    { name: 'height', type: 'number' },
    { name: 'girth', type: 'number' },
    { name: 'species', type: 'number', codes },
  ];

  async function createService(note) {
    const rows = [1, 2, 3].map((height) => ({ height, girth: 5, species: 1 + (height % 2) }));
    const sqlMap = await createSqlMap({ trees: toLayer(rows), ...town });
    const queries = [];
    extendLayers(sqlMap.map, (layer) => {
      function readFeatures(query) {
        queries.push(query);
        query.onProgress(3, 9);
        return { ...layer.features(), note };
      }
      return layer.id === 'trees' ? { fields: () => fields, features: readFeatures } : {};
    });
    return { ...sqlMap, queries };
  }

  it('is asked only for the needed fields and rows', async () => {
    const { getRows, queries } = await createService();
    const sql =
      "SELECT species FROM trees t WHERE t.height > 1 AND species = 'elm' AND height % 2 = 1";
    expect(await getRows(sql)).toEqual([['Elm']]);
    expect(queries).toMatchObject([
      {
        fields: ['height', 'species'],
        where: { parts: [{ operator: '>' }, { operator: '=', right: { value: 2 } }] },
      },
    ]);
  });

  it('is asked for the bounding box of a constant spatial condition', async () => {
    const { getValue, queries } = await createService();
    const sql =
      'SELECT count(*) FROM trees WHERE ST_DWithin(ST_Point(1, 1)::geography, geom, 1000)';
    expect(await getValue(sql)).toBe(3);
    const bounds = [0.991, 0.991, 1.009, 1.009].map((degrees) => expect.closeTo(degrees, 3));
    expect(queries).toMatchObject([{ bounds, fieldsWithGeometry: [] }]);
  });

  it.each([
    'SELECT 1 FROM trees a, trees b WHERE a.height > 1',
    'SELECT 1 FROM places p LEFT JOIN trees t ON t.height = p.seats WHERE t.height IS NULL',
    'SELECT 1 FROM trees, places WHERE height > 1 OR seats > 1',
  ])('is asked for all rows by %s', async (sql) => {
    const { query, queries } = await createService();
    await query(sql);
    expect(queries.map(({ where }) => where)).toEqual([undefined]);
  });

  it('reports progress, and warns of a result from part of the layer', async () => {
    const { map } = await createService('Only 3 of 9 were read.');
    const events = [];
    const onProgress = (progress) => events.push(progress);
    const result = await runQuery(map, 'SELECT count(*) FROM trees WHERE species = 1', {
      onProgress,
    });
    expect(result).toMatchObject({ rows: [[1]], warnings: [{ code: 'layer-incomplete' }] });
    expect(events.slice(-3)).toEqual([
      { phase: 'reading', table: 'trees', rowCount: 3, totalRowCount: 9 },
      { phase: 'reading', table: 'trees', rowCount: 3 },
      { phase: 'running' },
    ]);
  });
});
