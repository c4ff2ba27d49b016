import { expect, it } from 'vitest';
import { defineVectorTileTest } from './cases-shared.js';

export function defineMapLibreTests(harness) {
  const { app, call, runInPage, expectRedPlaces, expectColorAt, openPlaces } = harness;

  it.each([true, false])(
    'keeps its filters and drawings through setStyle, diff %s',
    async (diff) => {
      await runInPage((app) => void (app.style = app.reference.getStyle()));
      await call('drawResource', { resourceId: 'point-1', color: '#0000ff' });
      await call('goToHomeExtent');
      await call('setFeatureFilter', { layerId: 'Places', where: "kind = 'cafe'" });
      await runInPage((app, diff) => {
        app.style.layers[1].id += '-new';
        const loaded = app.reference.once('style.load');
        app.reference.setStyle(app.style, { diff });
        return loaded.then(() => {});
      }, diff);
      await expectRedPlaces().toEqual(['Island Café', "Baker's Corner", 'West Café']);
      await expectColorAt([10.02, 50.01]).toBe('#0000ff');
      await call('resetMap');
      await expectRedPlaces().toEqual(openPlaces);
    },
  );

  it('counts the members of clusters, and rejects a filter on them', async () => {
    await runInPage(({ reference, town }) => {
      const source = { type: 'geojson', data: town.places, cluster: true };
      reference.addLayer({ id: 'clusters', type: 'circle', source, paint: { 'circle-radius': 0 } });
    });
    expect(await call('queryFeatures', { layerId: 'clusters' })).toContain('Found 6 features');
    expect(await call('setFeatureFilter', { layerId: 'clusters', where: 'seats > 5' })).toContain(
      'cannot be filtered',
    );
  });

  it('gives an agent element the map of its own reference-element', async () => {
    await runInPage(async ({ createMemoryMap, town }) => {
      const holder = Object.assign(document.createElement('div'), { id: 'other', hidden: true });
      holder.map = await createMemoryMap({ inns: town.places.features[3] });
      document.body.append(holder);
      document
        .querySelector('arcgis-assistant-data-exploration-agent')
        .setAttribute('reference-element', '#other');
    });
    expect(await call('queryFeatures', { layerId: 'inns' }, 'How many inns are there?')).toContain(
      'Found 1 feature',
    );
    expect(await call('queryFeatures', { layerId: 'inns' })).toContain('No layer');
  });

  defineVectorTileTest(harness, ({ reference }) => {
    const source = {
      type: 'vector',
      tiles: [`${location.origin}/tiles/{z}/{x}/{y}`],
      minzoom: 12,
      maxzoom: 12,
    };
    const paint = { 'circle-color': '#0000ff' };
    reference.addLayer({ id: 'wells', type: 'circle', source, 'source-layer': 'wells', paint });
  });

  it('marks the source layers of a vector basemap, and not those of the app', async () => {
    const ids = await runInPage(async ({ reference, map }) => {
      reference.addSource('base', {
        type: 'vector',
        tiles: [`${location.origin}/tiles/{z}/{x}/{y}`],
      });
      const themes = ['water', 'landuse', 'roads', 'buildings'];
      for (const id of themes)
        reference.addLayer({ id, type: 'line', source: 'base', 'source-layer': id });
      const layers = await (await map()).layers();
      for (const id of themes) reference.removeLayer(id);
      return layers.filter(({ isBasemap }) => isBasemap).map(({ id }) => id);
    });
    expect(ids).toEqual(['base/water', 'base/landuse', 'base/roads', 'base/buildings']);
  });

  it('reports features with the state `selected` as the selection', async () => {
    await runInPage(({ reference, town }) => {
      const paint = {
        'circle-opacity': ['case', ['to-boolean', ['feature-state', 'selected']], 1, 0],
      };
      const source = { type: 'geojson', data: town.places, generateId: true };
      reference.addLayer({ id: 'marked', type: 'circle', source, paint });
      reference.setFeatureState({ source: 'marked', id: 3 }, { selected: true });
    });
    await expect
      .poll(() => runInPage(async ({ map }) => (await map()).selection()))
      .toMatchObject([{ layerId: 'marked', properties: { name: 'Far Inn' } }]);
    await runInPage(({ reference }) => void reference.removeLayer('marked'));
  });

  it('keeps a filter on new data, even if the features differ only in position', async () => {
    await call('setFeatureFilter', { layerId: 'Places', within: 'Ring' });
    await runInPage(({ reference, town }) => {
      const features = town.places.features
        .slice(0, 3)
        .map((place) => ({ ...place, properties: {} }));
      reference.getSource('places').setData({ type: 'FeatureCollection', features });
    });
    await expectRedPlaces().toEqual(["Baker's Corner", 'North Hall']);
    await app('undo');
    await expectRedPlaces().toEqual(openPlaces.slice(0, 3));
  });
}
