import { createHumanInTheLoopToolMiddleware, FunctionTool, SkillAgent } from 'assistant-shell';

export const createSkillLoader =
  (name, tools = '', frontMatter = '') =>
  async () =>
    `---\nname: ${name}\ndescription: Does ${name}.\nallowed-tools: ${tools}\n${frontMatter}\n---\nGuidance for ${name}.`;

export const createStringSchema = (name) => ({
  type: 'object',
  properties: { [name]: { type: 'string' } },
  required: [name],
});

/** Creates an agent with four tools. `delete_layer` requires approval. `executedTools` logs each call. */
export function createMapAgent({ execute = {}, interrupt, ...options } = {}) {
  const executedTools = [];
  const createTool = (name, parameterName, middlewares) =>
    new FunctionTool({
      name,
      description: name,
      inputSchema: parameterName && createStringSchema(parameterName),
      middlewares,
      execute(input, config) {
        executedTools.push([name, ...Object.values(input)].join(' '));
        return name in execute ? execute[name](input, config) : `${name} ok`;
      },
    });
  const tools = [
    createTool('zoom_to', 'place'),
    createTool('list_layers'),
    createTool('query_layer', 'layer'),
    createTool('delete_layer', 'layer', [createHumanInTheLoopToolMiddleware({ interrupt })]),
  ];
  const skillLoaders = [createSkillLoader('maps', tools.map(({ name }) => name).join(' '))];
  const agent = new SkillAgent({
    id: 'maps',
    name: 'Maps',
    description: 'Works the map.',
    systemPrompt: 'You work a map.',
    skillLoaders,
    tools,
    ...options,
  });
  return { agent, executedTools };
}

/** Resolves to the next event of `type` that satisfies `predicate`. */
export const waitForEvent = (assistant, type, predicate = () => true) =>
  new Promise((resolve) => {
    const unsubscribe = assistant.subscribe((event) => {
      if (event.type !== type || !predicate(event)) return;
      unsubscribe();
      resolve(event);
    });
  });

export const waitForInterrupt = async (assistant) =>
  (await waitForEvent(assistant, 'question-asked')).interrupt;

export const getToolCalls = (reply) =>
  reply.runs.flatMap(({ steps }) => steps.flatMap(({ calls }) => calls));
