import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { stepCountIs, streamText, tool } from 'ai';
import { baseUrl, fetch, printStepTime, steps, tools } from './task.js';

const options = {
  model: createOpenAICompatible({ name: 'bench', baseURL: baseUrl, fetch })('any'),
  system: 'Find parks.',
  prompt: 'Go.',
  stopWhen: stepCountIs(steps + 1),
  tools: Object.fromEntries(
    tools.map(({ name, schema, ...rest }) => [name, tool({ ...rest, inputSchema: schema })]),
  ),
};

await printStepTime(async () => {
  let text = '';
  for await (const delta of streamText(options).textStream) text += delta;
  return text;
});
