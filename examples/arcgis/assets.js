import config from '@arcgis/core/config.js';
import { setAssetPath as setMapAssetPath } from '@arcgis/map-components';
import { setAssetPath as setCalciteAssetPath } from '@esri/calcite-components';

// Loads assets from the installed packages instead of Esri's CDN, so that the page works offline.
const getPackageUrl = (path) => new URL(`/node_modules/${path}`, location.href).href;
config.assetsPath = location.origin; // See publicDir in vite.config.js.
setMapAssetPath(getPackageUrl('@arcgis/map-components/dist/cdn/'));
setCalciteAssetPath(getPackageUrl('@esri/calcite-components/dist/cdn/'));
