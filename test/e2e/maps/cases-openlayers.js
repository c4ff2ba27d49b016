import { expect, it } from 'vitest';
import { expectNoSecret, defineRasterTileTest, defineVectorTileTest } from './cases-shared.js';

export const defineOpenLayersTileTest = (harness) =>
  defineVectorTileTest(harness, async ({ openLayers, reference }) => {
    const { MVT, VectorTileLayer, VectorTileSource } = await openLayers();
    const source = new VectorTileSource({
      url: '/tiles/{z}/{x}/{y}',
      format: new MVT(),
      minZoom: 12,
      maxZoom: 12,
    });
    const style = { 'circle-radius': 6, 'circle-fill-color': '#0000ff' };
    reference.addLayer(new VectorTileLayer({ title: 'wells', source, style }));
  });

export function defineOpenLayersTests(harness) {
  const { app, call, runInPage, expectRedPlaces, openPlaces } = harness;

  it('reports the features of a Select as the selection, and removes the filter from their styles', async () => {
    await call('setFeatureFilter', { layerId: 'Places', where: "kind = 'hall'" });
    await runInPage(async (app) => {
      const places = app.reference.getAllLayers()[1];
      const inn = places
        .getSource()
        .getFeatures()
        .find((place) => place.get('kind') === 'inn');
      inn.setStyle(places.getStyle());
      app.inn = inn;
    });
    await expectRedPlaces().toEqual(['North Hall']);
    await runInPage(async (app) => {
      app.select = new (await app.openLayers()).Select();
      app.reference.addInteraction(app.select);
      app.select.getFeatures().push(app.inn);
    });
    await call('clearFilters');
    await call('goToHomeExtent', {}, 'Go home');
    expect(await app('getLastUserMessage')).toMatch(/Selected: .*Far Inn/);
    await runInPage(({ select }) => select.getFeatures().clear());
    await expectRedPlaces().toEqual(openPlaces);
  });

  it('hides an excluded group from the model', async () => {
    await runInPage(async ({ openLayers, reference, select, inn }) => {
      const { LayerGroup, VectorLayer, VectorSource } = await openLayers();
      const secret = new inn.constructor({ name: 'Secret' });
      const layers = [new VectorLayer({ source: new VectorSource({ features: [secret] }) })];
      reference.addLayer(new LayerGroup({ layers, properties: { assistant: false } }));
      select.getFeatures().push(secret);
    });
    await expectNoSecret(harness);
  });

  it('treats a Circle as the area that it covers', async () => {
    await runInPage(async (app) => {
      const { CircleGeometry, Feature, VectorLayer, VectorSource, proj } = await app.openLayers();
      // At 50° north, 700 Web Mercator units are 450 m.
      const features = [new Feature(new CircleGeometry(proj.fromLonLat([10, 50]), 700))];
      app.circles = new VectorLayer({ title: 'Range', source: new VectorSource({ features }) });
      app.reference.addLayer(app.circles);
    });
    expect(await call('queryFeatures', { layerId: 'Places', within: 'Range' })).toContain(
      'Found 2',
    );
    await runInPage(({ reference, circles }) => void reference.removeLayer(circles));
  });

  it('counts the members of clusters, and rejects a filter on them', async () => {
    await runInPage(async ({ openLayers, reference }) => {
      const { Cluster, VectorLayer } = await openLayers();
      const source = new Cluster({
        distance: 200,
        source: reference.getAllLayers()[1].getSource(),
      });
      reference.addLayer(new VectorLayer({ title: 'Clusters', source, style: () => undefined }));
    });
    expect(await call('queryFeatures', { layerId: 'clusters' })).toContain('Found 6 features');
    expect(await call('setFeatureFilter', { layerId: 'clusters', where: 'seats > 5' })).toContain(
      'cannot be filtered',
    );
  });

  defineOpenLayersTileTest(harness);
  defineRasterTileTest(harness, async ({ openLayers, reference }) => {
    const { TileLayer, XYZ } = await openLayers();
    const source = new XYZ({ url: '/raster/{z}/{x}/{y}.svg' });
    reference.getLayers().insertAt(0, new TileLayer({ source }));
  });
}

export function defineUserProjectionTest({ call, runInPage }) {
  it('rejects a user projection that is not degrees', async () => {
    await runInPage(async ({ openLayers }) =>
      (await openLayers()).proj.setUserProjection('EPSG:3857'),
    );
    expect(await call('listLayers')).toContain('only useGeographic() works');
  });
}
