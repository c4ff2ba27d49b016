import { Assistant, createMemoryMap, mapAgentOptions, SkillAgent } from 'assistant-shell';
import { says, scriptedModel } from 'assistant-shell/testing';
import { createMapChat } from './map-chat.js';
import { collection, point } from './town.js';

export const toLayer = (rows) => collection(rows.map((row) => point(1, 1, row)));

export const toColumn = (name, values) => values.map((value) => ({ [name]: value }));

/** A chat over one layer, `rows`. `run` resolves to the stored call, with its warning codes and count. */
export async function createRowsChat(rows, layerSettings) {
  const chat = await createMapChat(
    { rows: toLayer(rows) },
    { layers: { rows: layerSettings ?? {} } },
  );
  async function run(name, args) {
    await chat.call(name, { layerId: 'rows', ...args });
    const call = chat.getLastCall();
    const count = /^Found (\d+)/.exec(call.result)?.[1];
    return {
      ...call,
      count: count && Number(count),
      codes: call.warnings?.map(({ code }) => code) ?? [],
    };
  }
  return { ...chat, run };
}

export const runOnRows = async (rows, name, args, layerSettings) =>
  (await createRowsChat(rows, layerSettings)).run(name, args);

/** The system prompt that the data exploration agent sends for `request`. */
export async function getSystemPrompt(layers, request, { editMap, ...settings } = {}) {
  const map = await createMemoryMap(layers);
  editMap?.(map);
  const model = scriptedModel([says('OK')]);
  const agents = [new SkillAgent(mapAgentOptions.dataExploration)];
  await new Assistant({ model, agents, referenceElement: map, ...settings }).send(request);
  return model.requests[0].messages[0].content;
}

/** Adds `getProperties(layer)` to each layer of `map`. */
export function extendLayers(map, getProperties) {
  const layers = map.layers();
  map.layers = () => layers.map((layer) => ({ ...layer, ...getProperties(layer) }));
}
