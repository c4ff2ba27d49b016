export { default as config } from '@arcgis/core/config.js';
export { default as FeatureLayer } from '@arcgis/core/layers/FeatureLayer.js';
export { default as GeoJSONLayer } from '@arcgis/core/layers/GeoJSONLayer.js';
export { default as GroupLayer } from '@arcgis/core/layers/GroupLayer.js';
export { default as WebMap } from '@arcgis/core/WebMap.js';
export { default as MapView } from '@arcgis/core/views/MapView.js';
export { default as MapImageLayer } from '@arcgis/core/layers/MapImageLayer.js';
