// The same town in each library, as an app would set it up. Places are red, and the app's own
// filter hides the Closed Café.
import { town } from '../../helpers/town.js';

const center = [10, 50];
const red = '#ff0000';
const zoneColor = '#dde8d8';

async function createMapLibreMap(container) {
  const { Map } = (await import('maplibre-gl')).default;
  const map = new Map({
    container,
    center,
    zoom: 12,
    style: {
      version: 8,
      sources: {
        zones: { type: 'geojson', data: town.zones, attribution: 'Town survey' },
        places: { type: 'geojson', data: '/places.geojson' },
      },
      layers: [
        {
          id: 'zone-fill',
          type: 'fill',
          source: 'zones',
          metadata: { title: 'Zones' },
          paint: { 'fill-color': zoneColor },
        },
        {
          id: 'dots',
          type: 'circle',
          source: 'places',
          metadata: { title: 'Places' },
          filter: ['!in', 'name', 'Closed Café'],
          paint: { 'circle-color': red, 'circle-radius': 6 },
        },
      ],
    },
  });
  return map;
}

async function createLeafletMap(container) {
  const L = (await import('leaflet')).default;
  const map = L.map(container).setView([50, 10], 13);
  L.geoJSON(town.zones, {
    title: 'Zones',
    attribution: 'Town survey',
    style: { stroke: false, fillColor: zoneColor, fillOpacity: 1 },
  }).addTo(map);
  const pointToLayer = (_, latLng) =>
    L.circleMarker(latLng, { radius: 6, stroke: false, color: red, fillOpacity: 1 });
  L.geoJSON(town.places, { title: 'Places', pointToLayer }).addTo(map).getLayers().at(-1).remove();
  return map;
}

async function createOpenLayersMap(target, { projection = 'EPSG:3857', geographic = false } = {}) {
  const { Map, View, VectorLayer, VectorSource, GeoJSON, Style, Fill, Circle, proj } =
    await import('./openlayers.js');
  if (geographic) proj.useGeographic();
  const isUtm = projection !== 'EPSG:3857';
  const featureProjection = geographic ? 'EPSG:4326' : projection;
  const createSource = (data) =>
    new VectorSource({
      attributions: 'Town survey',
      features: new GeoJSON().readFeatures(data, { featureProjection }),
    });
  const dot = new Style({ image: new Circle({ radius: 6, fill: new Fill({ color: red }) }) });
  return new Map({
    target,
    view: new View({
      projection,
      center: proj.fromLonLat(center, featureProjection),
      resolution: isUtm ? 12 : 19,
    }),
    layers: [
      new VectorLayer({
        title: 'Zones',
        source: createSource(town.zones),
        style: { 'fill-color': zoneColor },
      }),
      new VectorLayer({
        title: 'Places',
        source: createSource(town.places),
        style: (place) => (place.get('name') === 'Closed Café' ? undefined : dot),
      }),
    ],
  });
}

async function createArcgisMap(container, { asElement = false } = {}) {
  const { config, WebMap, MapView, GeoJSONLayer } = await import('./arcgis.js');
  config.assetsPath = '/node_modules/@arcgis/core/assets';
  const createLayer = (title, symbol) =>
    new GeoJSONLayer({
      title,
      url: `/${title.toLowerCase()}.geojson`,
      copyright: 'Town survey',
      renderer: { type: 'simple', symbol },
    });
  const places = createLayer('Places', {
    type: 'simple-marker',
    color: red,
    size: '12px',
    outline: null,
  });
  const map = new WebMap({
    layers: [
      createLayer('Zones', { type: 'simple-fill', color: zoneColor, outline: null }),
      places,
    ],
  });
  const settings = {
    map,
    center,
    scale: 72_224,
    spatialReference: { wkid: asElement ? 4326 : 3857 },
  };

  let owner;
  if (asElement) {
    await import('./arcgis-element.js');
    owner = Object.assign(document.createElement('arcgis-map'), { id: 'esri' }, settings);
    container.append(owner);
    await owner.viewOnReady();
  } else owner = new MapView({ container, ...settings });
  (await owner.whenLayerView(places)).filter = { where: "name <> 'Closed Café'" };
  return asElement ? '#esri' : owner;
}

/** Each function creates a map, and resolves to the value for `referenceElement`. */
export const libraries = {
  MapLibre: createMapLibreMap,
  Leaflet: createLeafletMap,
  OpenLayers: createOpenLayersMap,
  'OpenLayers with useGeographic': (container) =>
    createOpenLayersMap(container, { geographic: true }),
  'OpenLayers in UTM': (container) => createOpenLayersMap(container, { projection: 'EPSG:32632' }),
  MapView: createArcgisMap,
  'arcgis-map in WGS 84': (container) => createArcgisMap(container, { asElement: true }),
};
