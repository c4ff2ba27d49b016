import { z } from 'zod';

export const [steps, warmUpSteps] = process.argv.slice(2).map(Number);
export const baseUrl = 'http://127.0.0.1/v1';

let [requests, calls] = [0, 0];

export const tools = Array.from({ length: 10 }, (_, index) => ({
  name: `tool_${index}`,
  description: `Queries layer ${index}.`,
  schema: z.object({ place: z.string(), limit: z.number() }),
  execute: async ({ place }) => `${++calls} parks near ${place}`,
}));

/** An endpoint in this process, with no delay: a streamed call at each step, and an answer at the last. */
export async function fetch() {
  const step = ++requests;
  const call = (fields) => ({ tool_calls: [{ index: 0, ...fields }] });
  const name = `tool_${step % 10}`;
  const deltas =
    step < steps
      ? [
          call({ id: `call_${step}`, type: 'function', function: { name, arguments: '' } }),
          call({ function: { arguments: `{"place":"Pier ${step}",` } }),
          call({ function: { arguments: `"limit":${step}}` } }),
        ]
      : [{ content: 'All ' }, { content: 'done.' }];
  const choices = [
    ...deltas.map((delta) => ({ index: 0, delta: { role: 'assistant', ...delta } })),
    { index: 0, delta: {}, finish_reason: step < steps ? 'tool_calls' : 'stop' },
  ];
  const events = choices.map((choice) => JSON.stringify({ id: `r${step}`, choices: [choice] }));
  const body = [...events, '[DONE]'].map((data) => `data: ${data}\n\n`).join('');
  return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
}

/** Prints the CPU ms of one step, warm. `run` does the whole task and resolves to its answer. */
export async function printStepTime(run) {
  const times = [];
  for (let round = 0; round < Math.max(4, (2 * warmUpSteps) / steps); round++) {
    [requests, calls] = [0, 0];
    const before = process.cpuUsage();
    const answer = await run();
    const { user, system } = process.cpuUsage(before);
    if (answer !== 'All done.' || calls !== steps - 1)
      throw new Error(`The task ended in "${answer}" after ${calls} calls.`);
    times.push((user + system) / 1000 / steps);
  }
  const warm = times.slice(times.length / 2).sort((a, b) => a - b);
  console.log(String(warm[warm.length >> 1]));
}
