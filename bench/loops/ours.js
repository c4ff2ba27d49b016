import { pathToFileURL } from 'node:url';
import { baseUrl, fetch, printStepTime, steps, tools } from './task.js';

const { Assistant, FunctionTool, SkillAgent } = await import(
  pathToFileURL(`${process.env.BENCH_DIST}/src/index.js`)
);
const names = tools.map(({ name }) => name).join(' ');
const agent = new SkillAgent({
  id: 'parks',
  name: 'Parks',
  description: 'Finds parks.',
  maxSteps: steps + 1,
  skillLoaders: [
    async () =>
      `---\nname: parks\ndescription: Finds parks.\nallowed-tools: ${names}\n---\nFind parks.`,
  ],
  tools: tools.map(({ schema, ...tool }) => new FunctionTool({ ...tool, inputSchema: schema })),
});

await printStepTime(async () => {
  const reply = await new Assistant({ baseUrl, model: 'any', fetch, agents: [agent] }).send('Go.');
  return reply.error ?? reply.content;
});
