import { expect, it } from 'vitest';
import { expectNoSecret, defineRasterTileTest } from './cases-shared.js';

export function defineLeafletTests(harness) {
  const { app, call, runInPage, getPage, saveScreenshot } = harness;

  it('reports the feature of the open popup as the selection', async () => {
    await runInPage(({ reference }) =>
      reference.eachLayer((layer) => {
        if (layer.feature?.properties.name === 'North Hall')
          layer.bindPopup('Hall', { autoPan: false }).openPopup();
      }),
    );
    await call('goToHomeExtent', {}, 'Go home');
    expect(await app('getLastUserMessage')).toMatch(/Selected: .*North Hall/);
    await runInPage(({ reference }) => void reference.closePopup());
  });

  it('tells the model the count of markers that are in no group, and nothing else', async () => {
    await runInPage(async (app) => {
      const L = await app.leaflet();
      app.markers = [{ title: 'Secret' }, {}, { assistant: false }].map((options) =>
        L.circleMarker([50, 10], options).addTo(app.reference),
      );
    });
    await call('goToHomeExtent', {}, 'Go home');
    const message = await app('getLastUserMessage');
    await runInPage(({ markers }) => markers.forEach((marker) => marker.remove()));
    expect(message).toContain('in no layer: 2.');
    expect(message).not.toContain('Secret');
  });

  it('hides an excluded group from the model', async () => {
    await runInPage(async ({ leaflet, reference, town }) => {
      const L = await leaflet();
      const inner = L.geoJSON(
        { ...town.places.features[4], properties: { name: 'Secret' } },
        { pointToLayer: (_, latLng) => L.circleMarker(latLng) },
      );
      L.layerGroup([inner], { assistant: false }).addTo(reference);
      inner.getLayers()[0].bindPopup('Secret', { autoPan: false }).openPopup();
    });
    await expectNoSecret(harness);
  });

  it('treats an L.circle as the area within its radius', async () => {
    await runInPage(async (app) => {
      const L = await app.leaflet();
      app.circle = L.circle([50, 10], { radius: 431 });
      app.circles = L.layerGroup([app.circle], { title: 'Range' }).addTo(app.reference);
    });
    const input = { layerId: 'Places', within: 'Range' };
    expect(await call('queryFeatures', input)).toContain('Found 2 features');
    await runInPage(({ circle }) => void circle.setRadius(429));
    expect(await call('queryFeatures', input)).toContain('Found 1 feature');
    const nearby = { layerId: 'Range', within: "Baker's Corner", meters: 5 };
    expect(await call('queryFeatures', nearby)).toContain('Found 1 feature');
    await runInPage(({ circles }) => void circles.remove());
  });

  it('asks in the language of the page which of two places of one name is meant', async () => {
    const page = getPage();
    await runInPage(async (app) => {
      const L = await app.leaflet();
      const circles = [10, 10.02].map((x) => L.circle([50, x], { radius: 500, title: 'Green' }));
      app.circles = L.layerGroup(circles, { title: 'Lawns' }).addTo(app.reference);
      document.querySelector('arcgis-assistant').lang = 'de';
    });
    const result = call('queryFeatures', { layerId: 'Places', within: 'Green' });
    await page.getByText('Mehrere Orte haben diesen Namen').first().waitFor();
    await page.getByRole('radio', { name: 'Alle' }).waitFor();
    await page.getByRole('radio', { name: /10\.0000/ }).check();
    await saveScreenshot('choice');
    await runInPage(() => void (document.querySelector('arcgis-assistant').lang = 'en'));
    await page.getByRole('button', { name: 'Submit' }).click();
    expect(await result).toContain('Found 2 features');
    await runInPage(({ circles }) => void circles.remove());
  });

  defineRasterTileTest(harness, async ({ leaflet, reference }) => {
    (await leaflet()).tileLayer('/raster/{z}/{x}/{y}.svg').addTo(reference);
  });

  it('treats a marker cluster group as one layer, and rejects a filter on it', async () => {
    await runInPage(async ({ leaflet, markerCluster, reference, town }) => {
      const L = await leaflet();
      reference.setMaxZoom(18);
      const { MarkerClusterGroup } = await markerCluster();
      new MarkerClusterGroup({ title: 'Clusters' })
        .addLayer(L.geoJSON(town.places))
        .addTo(reference);
    });
    expect(await call('listLayers')).toBe('Layers: Zones, Places, Clusters.');
    expect(await call('queryFeatures', { layerId: 'clusters' })).toContain('Found 6 features');
    expect(await call('setFeatureFilter', { layerId: 'clusters', where: 'seats > 5' })).toContain(
      'cannot be filtered',
    );
  });
}
