import { createMemoryMap } from '/assistant-shell.js';

// Each shows `data` as the layer "trees" around [x, y], and gives the map and a way to move it.
export const libraries = {
  memory: async (_, data) => ({ map: await createMemoryMap({ trees: data }) }),

  async maplibre(container, data, center) {
    const { Map } = (await import('maplibre-gl')).default;
    const sources = { trees: { type: 'geojson', data } };
    const layers = [{ id: 'trees', type: 'circle', source: 'trees' }];
    const map = new Map({ container, center, zoom: 13, style: { version: 8, sources, layers } });
    await map.once('idle');
    return { map, moveTo: (center) => map.jumpTo({ center }) };
  },

  async leaflet(container, data, [x, y]) {
    const L = (await import('leaflet')).default;
    const map = L.map(container, { preferCanvas: true }).setView([y, x], 14);
    L.geoJSON(data, { title: 'trees', pointToLayer: (_, at) => L.circleMarker(at) }).addTo(map);
    return { map };
  },

  async openlayers(target, data, center) {
    const { Map, View, VectorLayer, VectorSource, GeoJSON, proj } =
      await import('../../test/e2e/maps/openlayers.js');
    const features = new GeoJSON().readFeatures(data, { featureProjection: 'EPSG:3857' });
    const layers = [new VectorLayer({ title: 'trees', source: new VectorSource({ features }) })];
    const view = new View({ center: proj.fromLonLat(center), zoom: 14 });
    const map = new Map({ target, view, layers });
    await new Promise((resolve) => map.once('rendercomplete', resolve));
    return { map, moveTo: (center) => view.setCenter(proj.fromLonLat(center)) };
  },

  async arcgis(container, data, center) {
    const { config, WebMap, MapView, GeoJSONLayer } = await import('../../test/e2e/maps/arcgis.js');
    config.assetsPath = '/node_modules/@arcgis/core/assets';
    const url = URL.createObjectURL(new Blob([JSON.stringify(data)]));
    const layer = new GeoJSONLayer({ title: 'trees', url });
    const map = new MapView({
      container,
      center,
      scale: 36_000,
      spatialReference: { wkid: 3857 },
      map: new WebMap({ layers: [layer] }),
    });
    await map.whenLayerView(layer);
    return { map };
  },
};
