import { setAssetPath } from '@arcgis/map-components';
import '@arcgis/map-components/components/arcgis-map';

setAssetPath(`${location.origin}/node_modules/@arcgis/map-components/dist/cdn/`);
