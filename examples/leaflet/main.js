import { mapContext, SkillAgent } from 'assistant-shell';
import 'assistant-shell/components';
import L from 'leaflet';
import 'leaflet/dist/leaflet.css';
import skill from './SKILL.md?raw';
import trees from './trees.json';

const map = L.map('map').setView([43.737, 7.425], 16);
L.geoJSON(trees, { title: 'trees', pointToLayer: (_, latLng) => L.circleMarker(latLng) }).addTo(
  map,
);

document.querySelector('arcgis-assistant').referenceElement = map;
document.querySelector('arcgis-assistant-agent').agent = new SkillAgent({
  name: 'Trees',
  description: 'Answers questions about the trees on the map.',
  skills: [skill],
  runtimeContextLoader: mapContext,
});
