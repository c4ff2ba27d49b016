import { Agent, OpenAIChatCompletionsModel, run, setTracingDisabled, tool } from '@openai/agents';
import OpenAI from 'openai';
import { baseUrl, fetch, printStepTime, steps, tools } from './task.js';

setTracingDisabled(true);
const agent = new Agent({
  name: 'Parks',
  instructions: 'Find parks.',
  model: new OpenAIChatCompletionsModel(
    new OpenAI({ baseURL: baseUrl, apiKey: 'none', fetch }),
    'any',
  ),
  tools: tools.map(({ schema, ...rest }) => tool({ ...rest, parameters: schema })),
});

await printStepTime(async () => {
  const result = await run(agent, 'Go.', { stream: true, maxTurns: steps + 1 });
  let text = '';
  for await (const delta of result.toTextStream()) text += delta;
  return text;
});
