import {
  Assistant,
  createMemoryMap,
  executeSql,
  exportConversation,
  FunctionTool,
  importConversation,
  mapAgentOptions,
  mapOfRun,
  selectFeatures,
  SkillAgent,
} from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { describe, expect, it } from 'vitest';
import { collection, point, town } from '../../helpers/town.js';

const skill = '---\nname: any\ndescription: Any tool.\nallowed-tools: "*"\n---\nCall it.';

async function createChat({ data = town, tools, ...settings } = {}) {
  const map = await createMemoryMap(data);
  const model = scriptedModel();
  const agent = new SkillAgent({ name: 'Maps', tools, skillLoaders: [() => skill] });
  const assistant = new Assistant({ model, agents: [agent], referenceElement: map, ...settings });
  async function callTool(name, args) {
    model.add(callsTool(name, args), says('Done.'));
    const reply = await assistant.send('Do it');
    const block = reply.blocks.find(({ type }) => type === 'query-result')?.data;
    const payload = reply.shared?.resources.find(({ id }) => id === block?.resultId)?.payload;
    return { reply, block, payload, call: reply.runs[0].steps[0].calls[0] };
  }
  return {
    map,
    model,
    assistant,
    callTool,
    runSql: (sql, args) => callTool('runSql', { sql, ...args }),
  };
}

const createPoints = (count, getProperties) =>
  collection(
    Array.from({ length: count }, (_, index) => point(10 + index / 1e5, 50, getProperties(index))),
  );

describe('runSql', () => {
  it('stores the rows as a resource, shows a block, and gives the model the values with their unit', async () => {
    const { runSql } = await createChat();
    const { block, payload, call } = await runSql(
      "SELECT ST_Distance(a.geom, b.geom) AS distance FROM places a, places b WHERE a.name = 'Island Café' AND b.name = 'North Hall'",
      { title: 'Café to hall' },
    );
    expect(block).toMatchObject({ resultId: 'result-1', title: 'Café to hall' });
    expect(payload.columns).toMatchObject([{ name: 'distance', type: 'number', unit: 'm' }]);
    // 0.006° of the meridian at 50° N.
    expect(payload.rows[0][0]).toBeCloseTo(667.37, 1);
    expect(call.result).toMatch(/distance \(m\)\n667\.37/);
  });

  it.each([undefined, ' ', 'runSql', 'SELECT count(*) FROM places', 'ST_Area(geom)'])(
    'titles the result by its layer when the title is %j',
    async (title) => {
      const { runSql } = await createChat();
      expect((await runSql('SELECT count(*) FROM places', { title })).block.title).toBe('places');
    },
  );

  it('draws rows with geometry, replaces them with the next result, and reverts on Undo', async () => {
    const { runSql, map, assistant } = await createChat();
    const countDrawn = () => [...map.drawings].flatMap(({ features }) => features).length;
    await runSql("SELECT name, geom FROM places WHERE kind = 'cafe'");
    expect(countDrawn()).toBe(4);
    await runSql('SELECT count(*) FROM places');
    expect(countDrawn()).toBe(4);
    const { reply } = await runSql('SELECT geom FROM zones');
    expect(countDrawn()).toBe(1);
    await assistant.undo(reply.id);
    expect(countDrawn()).toBe(4);
  });

  it('warns when it draws only some rows', async () => {
    const { runSql } = await createChat({ data: { trees: createPoints(5001, (id) => ({ id })) } });
    const { call, payload } = await runSql('SELECT geom FROM trees');
    expect(payload.rows).toHaveLength(5001);
    expect(call.warnings).toMatchObject([{ code: 'drawing-truncated', values: { count: 5000 } }]);
  });

  it('bounds the summary, and pages a result without running or showing it again', async () => {
    const data = {
      trees: createPoints(45, (index) => ({ name: `Tree ${index}.`, note: 'x'.repeat(5000) })),
    };
    const { runSql } = await createChat({ data });
    const sql = 'SELECT name, note FROM trees';
    const firstPage = (await runSql(sql)).call.result;
    expect(firstPage.match(/Tree \d+/g)).toHaveLength(20);
    expect(firstPage).toContain('offset 20');

    data.trees.features.length = 0;
    const { call, block } = await runSql(sql, { offset: 40 });
    expect(call.result.match(/Tree \d+/g)).toEqual(
      [40, 41, 42, 43, 44].map((index) => `Tree ${index}`),
    );
    expect(block).toBeUndefined();
  });

  it('offers an earlier result as a table and as an area, also after export and import', async () => {
    const first = await createChat();
    await first.runSql("SELECT name, geom FROM places WHERE kind = 'hall'");
    const { assistant, runSql, callTool } = await createChat();
    assistant.open(importConversation(exportConversation(first.assistant.conversation)));

    const buffered = await runSql('SELECT name, ST_Buffer(geom, 700) AS geom FROM result_1');
    expect(buffered.block.resultId).toBe('result-2');
    const { call } = await callTool('queryFeatures', { layerId: 'places', within: 'result-2' });
    expect(call.result).toMatch(/Found 2 features.*Island Café.*North Hall/s);
  });

  it("keeps a result's column types, and gives repeated column names a suffix", async () => {
    const { runSql } = await createChat();
    await runSql(
      "SELECT '12' AS code, a.name, b.name FROM places a, zones b WHERE a.kind = 'hall'",
    );
    const { payload } = await runSql('SELECT code, name, name_2 FROM result_1');
    expect(payload.rows).toEqual([['12', 'North Hall', 'Ring']]);
  });

  it('rejects a result without geometry as an area', async () => {
    const { runSql, callTool } = await createChat();
    await runSql('SELECT name FROM zones');
    expect(
      (await callTool('queryFeatures', { layerId: 'places', within: 'result-1' })).call.status,
    ).toBe('failed');
  });

  it('charts a date series, and a requested chart only if the columns fit', async () => {
    const data = {
      permits: createPoints(6, (index) => ({
        day: `2024-0${1 + (index % 3)}-15`,
        kind: `k${index % 2}`,
      })),
    };
    const { runSql } = await createChat({ data });
    const getChart = async (sql, chart) => (await runSql(sql, { chart })).block.chart;
    expect(
      await getChart(
        "SELECT date_trunc('month', day), count(*) FROM permits GROUP BY 1 ORDER BY 1",
      ),
    ).toBe('line');
    expect(await getChart('SELECT kind, count(*) FROM permits GROUP BY 1')).toBeUndefined();
    expect(await getChart('SELECT kind, count(*) FROM permits GROUP BY 1', 'bar')).toBe('bar');
    expect(await getChart('SELECT kind, day FROM permits', 'bar')).toBeUndefined();
  });

  it('reports the rows read, and then that reading has ended', async () => {
    const { runSql, assistant, map } = await createChat();
    const service = {
      id: 'places',
      title: 'places',
      fields: () => [{ name: 'name', type: 'string' }],
      features({ onProgress }) {
        onProgress(6, 6);
        return town.places;
      },
    };
    assistant.update({ referenceElement: { ...map, layers: () => [service] } });
    const progress = [];
    assistant.subscribe((event) => event.type === 'tool-progress' && progress.push(event.rows));
    await runSql('SELECT count(*) FROM places');
    expect(progress.slice(-2)).toMatchObject([{ table: 'places', rowCount: 6 }, undefined]);
  });

  it.each([
    [{ visible: false }, ['layer-filtered']],
    [{ getAppFilter: () => (features) => features.slice(1) }, ['layer-filtered']],
    [{ getAppFilter: () => undefined }, undefined],
  ])('warns only if the app hides features of the layer, case %#', async (overrides, codes) => {
    const { runSql, assistant, map } = await createChat();
    const layer = { id: 'places', title: 'places', features: () => town.places, ...overrides };
    assistant.update({ referenceElement: { ...map, layers: () => [layer] } });
    const { call, payload } = await runSql('SELECT count(*) FROM places');
    expect(payload.rows).toEqual([[6]]);
    expect(call.warnings?.map(({ code }) => code)).toEqual(codes);
  });

  it('returns an error with the real columns to the model, and shows no block', async () => {
    const { runSql } = await createChat();
    const { call, block } = await runSql('SELECT chairs FROM places');
    expect([call.status, block]).toEqual(['failed', undefined]);
    expect(call.result).toContain('seats');
  });

  it('never sends a hidden field to the model or stores it', async () => {
    const { runSql, model, assistant } = await createChat({
      layers: { places: { fields: { name: { hidden: true } } } },
    });
    expect((await runSql('SELECT * FROM places')).payload.columns.map(({ name }) => name)).toEqual([
      'kind',
      'seats',
      'geom',
    ]);
    expect((await runSql('SELECT name FROM places')).call.status).toBe('failed');
    expect(JSON.stringify([model.requests, assistant.conversation])).not.toContain('North Hall');
  });

  it('is available to the data-exploration agent', async () => {
    const sql =
      'SELECT count(*) AS places FROM zones z JOIN places p ON ST_Intersects(z.geom, p.geom)';
    const model = scriptedModel([
      callsTool('load_skill', { name: 'analyze' }),
      callsTool('runSql', { sql }),
      says('Four.'),
    ]);
    const agents = [new SkillAgent(mapAgentOptions.dataExploration)];
    const assistant = new Assistant({
      model,
      agents,
      referenceElement: await createMemoryMap(town),
    });
    const reply = await assistant.send('Places per zone?');
    expect(reply.shared.resources[0].payload.rows).toEqual([[4]]);
  });
});

describe("an app's tool", () => {
  async function runInTool(run, settings) {
    let outcome;
    const execute = async (_, config) => void (outcome = await run(config).catch((error) => error));
    const tools = [new FunctionTool({ name: 'inspect', description: '', execute })];
    const chat = await createChat({ tools, ...settings });
    await chat.runSql('SELECT * FROM zones');
    await chat.callTool('inspect', {});
    return outcome;
  }
  const layers = { places: { fields: { seats: { hidden: true } } } };

  it('selects features as the provided tools do, without hidden fields', async () => {
    const query = { layerId: 'places', where: "kind = 'CAFE'", within: 'Ring' };
    const selection = await runInTool((config) => selectFeatures(query, config), { layers });
    expect(selection).toMatchObject({ type: 'FeatureCollection', total: 2, warnings: [] });
    expect(selection.features.map(({ properties }) => properties)).toEqual([
      { name: "Baker's Corner", kind: 'cafe' },
      { name: 'Closed Café', kind: 'cafe' },
    ]);
  });

  it('gets an error code from selectFeatures for an unknown layer', async () => {
    expect(await runInTool((config) => selectFeatures({ layerId: 'roads' }, config))).toMatchObject(
      { code: 'bad-arguments' },
    );
  });

  it('queries earlier results, without hidden fields, by passing config to executeSql', async () => {
    const sql =
      "SELECT p.* FROM places p JOIN result_1 r ON ST_Within(p.geom, r.geom) WHERE kind = 'inn'";
    const result = await runInTool(
      async (config) => executeSql(await mapOfRun(config), sql, { config }),
      { layers },
    );
    expect(result).toMatchObject({ columns: ['name', 'kind', 'geom'], rowCount: 1 });
  });
});
