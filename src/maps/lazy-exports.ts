export { drawOnMap, highlightOnMap } from './state/operations.js';
export { geoJsonToResource, resourceToGeoJson } from './geometry/resources.js';
