import './assets.js';
import Graphic from '@arcgis/core/Graphic.js';
import FeatureLayer from '@arcgis/core/layers/FeatureLayer.js';
import Map from '@arcgis/core/Map.js';
import '@arcgis/map-components/components/arcgis-map';
import '@arcgis/map-components/components/arcgis-zoom';
import '@esri/calcite-components/components/calcite-shell';
import '@esri/calcite-components/components/calcite-shell-panel';
// These are Esri's import paths. Under an npm alias they start with @arcgis/ai-components.
import { FunctionAgent } from 'assistant-shell/agent-utils/FunctionAgent.js';
import { createHumanInTheLoopMiddleware } from 'assistant-shell/agent-utils/middlewares/humanInTheLoop.js';
import 'assistant-shell/components/arcgis-assistant';
import 'assistant-shell/components/arcgis-assistant-agent';
import 'assistant-shell/components/arcgis-assistant-data-exploration-agent';
import 'assistant-shell/components/arcgis-assistant-navigation-agent';
import 'assistant-shell/main.css';
import { invokeTextPrompt } from 'assistant-shell/utils/index.js';

const createStreetWork = (title, longitude, latitude) => ({
  attributes: { title },
  geometry: { type: 'point', longitude, latitude },
});

// Fictional sample data.
const worksLayer = new FeatureLayer({
  id: 'works',
  title: 'Street works',
  objectIdField: 'id',
  fields: [
    { name: 'id', type: 'oid' },
    { name: 'title', type: 'string' },
  ],
  source: [
    createStreetWork('Bridge repair', 4.87, 52.38),
    createStreetWork('New cycle lane', 4.93, 52.36),
    createStreetWork('Sewer', 4.89, 52.35),
  ],
  renderer: { type: 'simple', symbol: { type: 'simple-marker', color: '#ffb000', size: 12 } },
});

const mapElement = document.querySelector('arcgis-map');
mapElement.map = new Map({ layers: [worksLayer] });

document.querySelector('arcgis-assistant-agent').agent = new FunctionAgent({
  name: 'Report',
  description: 'Reports a new street work at the centre of the map.',
  middlewares: [
    createHumanInTheLoopMiddleware({
      interrupt: () => ({ message: 'Add a report at the centre of the map?' }),
    }),
  ],
  async execute({ agentExecutionContext: { messages } }) {
    const promptText = 'Write a title of at most four words for the last report.';
    const title = await invokeTextPrompt({ promptText, messages });
    const { longitude, latitude } = mapElement.center;
    await worksLayer.applyEdits({
      addFeatures: [new Graphic(createStreetWork(title, longitude, latitude))],
    });
    return `Added **${title}**.`;
  },
});
