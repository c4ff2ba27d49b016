import { Assistant, mapOf, SkillAgent } from '/assistant-shell.js';
import { measureMs, times } from '../scaled.js';
import { libraries } from './map-libraries.js';

export * from './ours.js';

const kinds = 'oak elm ash lime birch pine maple'.split(' ');
const createTree = (index) => ({
  type: 'Feature',
  geometry: {
    type: 'Point',
    coordinates: [10 + ((index * 0.618034) % 1) / 10, 50 + ((index * 0.754878) % 1) / 10],
  },
  properties: { name: `Tree ${index}`, kind: kinds[index % 7], height: (index * 37) % 41 },
});

let currentMap;

export async function showMap(library, count, center) {
  const container = document.body.appendChild(document.createElement('div'));
  container.style = 'position:absolute;top:0;left:400px;width:400px;height:700px;overflow:hidden';
  const data = { type: 'FeatureCollection', features: times(count, createTree) };
  currentMap = await libraries[library](container, data, center);
  await mapOf(currentMap.map);
}

/** The ms of a whole turn in which the model makes this call, and what it is told. */
export async function call(name, args) {
  const skill = '---\nname: any\ndescription: Any tool.\nallowed-tools: "*"\n---\nCall it.';
  const agents = [
    new SkillAgent({ id: 'maps', name: 'Maps', description: 'Maps.', skillLoaders: [() => skill] }),
  ];
  const chunks = [
    { type: 'call', name, args },
    { type: 'text', text: 'Done.' },
  ];
  async function* stream() {
    yield chunks.shift();
  }
  const model = { name: 'bench', stream };
  const assistant = new Assistant({ model, agents, referenceElement: currentMap.map });
  await assistant.preload();
  const ms = await measureMs(() => assistant.send('Do it'));
  const { status, result } = assistant.messages.at(-1).runs[0].steps[0].calls[0];
  if (status !== 'done') throw new Error(result);
  return { ms, result };
}

/** The mean ms between frames of the map, which pans until `work` is done. */
export async function frameMs(work) {
  let [frames, isDone] = [0, false];
  const start = performance.now();
  const working = work().finally(() => (isDone = true));
  for (; !isDone; frames++) {
    await new Promise(requestAnimationFrame);
    currentMap.moveTo([10.05 + Math.sin(frames / 50) / 50, 50.05]);
  }
  await working;
  return (performance.now() - start) / frames;
}
