import {
  Assistant,
  createHumanInTheLoopToolMiddleware,
  FunctionTool,
  SkillAgent,
} from 'assistant-shell';
import { callsTool, says, scriptedModel } from 'assistant-shell/testing';
import { waitForInterrupt, createSkillLoader, createStringSchema } from './map-app.js';

export const towns = ['Oslo', 'Lima', 'Accra', 'Quito', 'Hanoi'];
export const createActions = (town) => [
  { name: 'find', args: { town }, result: JSON.stringify({ id: `id-${town}` }) },
  { name: 'buffer', args: { id: `id-${town}`, meters: 500 }, result: 'Drawn.' },
  { name: 'publish', args: { title: town }, result: 'Published.' },
];
export const learnedSteps = [
  { tool: 'find', args: { town: '{{inputs.town}}' } },
  { tool: 'buffer', args: { id: '{{steps.0.result.id}}', meters: 500 } },
  { tool: 'publish', args: { title: '{{inputs.town}}' } },
];

export function createWorkflowApp(settings, steps) {
  const executedTools = [];
  const createTool = (name, inputSchema, result, middlewares) =>
    new FunctionTool({
      name,
      description: name,
      inputSchema,
      middlewares,
      execute(input) {
        executedTools.push([name, input]);
        return result(input);
      },
    });
  const tools = [
    createTool('find', createStringSchema('town'), ({ town }) => ({ id: `id-${town}` })),
    createTool(
      'buffer',
      {
        type: 'object',
        properties: { id: { type: 'string' }, meters: { type: 'number' } },
        required: ['id', 'meters'],
      },
      () => 'Drawn.',
    ),
    createTool('publish', createStringSchema('title'), () => 'Published.', [
      createHumanInTheLoopToolMiddleware(),
    ]),
  ];
  const agent = new SkillAgent({
    id: 'maps',
    name: 'Maps',
    tools,
    skillLoaders: [createSkillLoader('work', 'find buffer publish')],
  });
  if (steps)
    agent.registry.register({
      name: 'share',
      description: 'Shares.',
      allowedTools: ['find', 'buffer', 'publish'],
      steps,
    });
  const model = scriptedModel();
  const assistant = new Assistant({ model, agents: [agent], ...settings });

  async function runWorkflow(town) {
    model.add(...createActions(town).map(({ name, args }) => callsTool(name, args)), says('Done.'));
    const replyPromise = assistant.send(`Share ${town}`);
    assistant.answer(true, (await waitForInterrupt(assistant)).id);
    return findProposal(await replyPromise);
  }
  return { assistant, agent, model, executedTools, runWorkflow };
}
export const findProposal = (reply) => reply.blocks.find(({ type }) => type === 'skill-proposal');
