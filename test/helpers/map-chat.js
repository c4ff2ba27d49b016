import { Assistant, createMemoryMap, SkillAgent } from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { town } from './town.js';

const skill = '---\nname: any\ndescription: Any tool.\nallowed-tools: "*"\n---\nCall it.';

/** Creates an assistant on a memory map, with one skill that allows every provided tool. */
export async function createMapChat(layers = town, settings = {}) {
  const map = await createMemoryMap(layers);
  const model = scriptedModel();
  const agent = new SkillAgent({
    id: 'maps',
    name: 'Maps',
    description: 'Maps.',
    skillLoaders: [() => skill],
  });
  const assistant = new Assistant({ model, agents: [agent], referenceElement: map, ...settings });
  return {
    map,
    model,
    assistant,
    /** Has the model call the tool `name`, and resolves to the result that the model receives. */
    async call(name, args, { request = 'Do it', ...options } = {}) {
      model.add(callsTool(name, args), says('Done.'));
      const reply = await assistant.send(request, options);
      return reply.runs[0].steps[0].calls[0].result;
    },
    /** The stored record of the last call, with its status and warnings. */
    getLastCall: () => assistant.messages.at(-1).runs[0].steps[0].calls[0],
    block: (type) => assistant.messages.at(-1).blocks.find((block) => block.type === type)?.data,
    undo: () => assistant.undo(assistant.messages.at(-1).id),
  };
}
