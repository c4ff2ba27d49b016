import 'assistant-shell/components';
import {
  askPerson,
  createMemoryMap,
  executeSql,
  FunctionTool,
  highlightOnMap,
  mapOf,
  SkillAgent,
} from 'assistant-shell';
import { callsTool, says, scriptedModel } from '../../../src/testing/index.ts';
import { town } from '../../helpers/town.js';
import { libraries } from './libraries.js';

const element = document.querySelector('arcgis-assistant');
const model = (element.model = scriptedModel());
const map = () => mapOf(element.assistant.settings.referenceElement);

const pick = new FunctionTool({
  name: 'pick',
  description: 'Asks for a place.',
  inputSchema: { type: 'object' },
  execute: (metadata, config) =>
    askPerson({ kind: 'mapPick', message: 'Which one?', metadata }, config),
});
const skill = '---\nname: any\ndescription: Any tool.\nallowed-tools: "*"\n---\nCall it.';
element.assistant.register(
  new SkillAgent({
    id: 'test',
    name: 'Test',
    description: 'Tests.',
    skillLoaders: [() => skill],
    tools: [pick],
  }),
);

/** A position's offset from the view's left and top edges, as fractions of its width and height. */
function getViewFractions({ bounds: [west, south, east, north] }, [x, y]) {
  return [(x - west) / (east - west), (north - y) / (north - south)];
}

window.app = {
  map,
  model,
  town,
  createMemoryMap,
  highlightOnMap,
  async runSql(sql) {
    return (await executeSql(this.reference, sql)).rows;
  },
  openLayers: () => import('./openlayers.js'),
  arcgis: () => import('./arcgis.js'),
  leaflet: async () => (await import('leaflet')).default,
  markerCluster: () => import('leaflet.markercluster'),
  /** The last user message that the model received, including the map context. */
  getLastUserMessage: () =>
    model.requests.at(-1).messages.findLast(({ role }) => role === 'user').content,
  async open(library) {
    this.reference = element.referenceElement = await libraries[library](
      document.querySelector('#map'),
    );
    await element.updateComplete;
    await map();
  },
  /** Sends a message that the model answers with one call. Resolves to the tool result. */
  async call(name, args = {}, message = '@test Do it') {
    model.add(callsTool(name, args), says('Done.'));
    const reply = await element.assistant.send(message);
    return reply.error ?? reply.runs[0].steps[0].calls[0].result;
  },
  getWarnings: () => element.assistant.messages.at(-1).runs[0].steps[0].calls[0].warnings ?? [],
  undo: () =>
    element.assistant.undo(
      element.assistant.messages.findLast(({ undo }) => undo === 'available').id,
    ),
  getView: async () => (await map()).view(),
  async getPixel(position) {
    const adapter = await map();
    const { x, y, width, height } = adapter.container.getBoundingClientRect();
    const [fractionX, fractionY] = getViewFractions(adapter.view(), position);
    return [x + fractionX * width, y + fractionY * height];
  },
  /** The color at each position in a screenshot of the map. */
  async getColors(positions) {
    const adapter = await map();
    const canvas = await adapter.screenshot();
    return positions.map((position) => {
      const [fractionX, fractionY] = getViewFractions(adapter.view(), position);
      const { data } = canvas
        .getContext('2d')
        .getImageData(fractionX * canvas.width, fractionY * canvas.height, 1, 1);
      return `#${Array.from(data.slice(0, 3), (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
    });
  },
  async listRedPlaces() {
    const { features } = town.places;
    const colors = await this.getColors(features.map(({ geometry }) => geometry.coordinates));
    return features
      .filter((_, index) => colors[index] === '#ff0000')
      .map(({ properties }) => properties.name);
  },
  /** The number of red pixels in an image. */
  async countRedPixels(dataUrl) {
    const image = Object.assign(new Image(), { src: dataUrl });
    await image.decode();
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, image.height);
    return data.filter((red, index) => index % 4 === 0 && red > 200 && data[index + 1] < 60).length;
  },
};
