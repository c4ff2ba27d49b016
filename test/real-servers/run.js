// Sends the demo's suggested prompts to real model servers. docs/models.md has the command.
import { Assistant } from 'assistant-shell';
import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import demoOptions from '../../demo/agents.js';
import { suggestedPrompts } from '../../demo/page/prompts.js';
import { obtainModel } from '../../demo/model-server/weights/obtain-model.js';
import { model, servers } from './servers.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    record: { type: 'boolean' },
    threads: { type: 'string', default: String(availableParallelism()) },
  },
});
const unknownName = positionals.find((name) => !(name in servers));
if (unknownName)
  throw new Error(
    `Unknown server "${unknownName}": expected ${Object.keys(servers).join(' or ')}.`,
  );
process.on('SIGINT', () => process.exit(130));

// The last has no trigger word, so it is routed by a JSON-schema reply.
const questions = [...suggestedPrompts, 'Find Plaza Zabala on the map'];

/** A `fetch` that adds each reply's bytes to `exchanges`. */
const createRecordingFetch = (exchanges) => async (url, request) => {
  const response = await fetch(url, request);
  exchanges.push({
    tools: JSON.parse(request.body).tools?.map((tool) => (tool.function ?? tool).name),
    status: response.status,
    type: response.headers.get('content-type'),
    body: await response.clone().text(),
  });
  return response;
};

async function runTurn(question, settings) {
  const exchanges = [];
  const assistant = new Assistant({
    ...(await demoOptions()),
    ...settings,
    model,
    smallModel: true,
    parameters: { temperature: 0 },
    idleTimeoutMs: 600_000,
    fetch: createRecordingFetch(exchanges),
  });
  assistant.subscribe((event) => event.interrupt && queueMicrotask(() => assistant.stop()));
  const startedAt = performance.now();
  const { status, content, error, runs = [] } = await assistant.send(question);
  const seconds = Math.round((performance.now() - startedAt) / 1000);

  console.log(`  ${settings.api}: ${status} in ${seconds} s`);
  for (const call of runs.flatMap((run) => run.steps).flatMap((step) => step.calls))
    console.log(`    ${call.name} ${JSON.stringify(call.args)}`);
  console.log(`    ${error ?? content}`);
  if (status !== 'complete') process.exitCode = 1;
  return { question, api: settings.api, exchanges };
}

const { path } = await obtainModel(
  { ...process.env, LOCAL_MODEL: 'hf:HuggingFaceTB/SmolLM2-1.7B-Instruct' },
  ({ message, loadedBytes, totalBytes }) => loadedBytes === totalBytes && console.log(message),
);

for (const name of positionals.length ? positionals : Object.keys(servers)) {
  const { version, baseUrl, stop } = await servers[name](path, options.threads);
  const turns = [];
  try {
    for (const question of questions) {
      console.log(`${name} ${version}: ${question}`);
      for (const api of ['chat', 'responses'])
        turns.push(await runTurn(question, { baseUrl, api }));
    }
  } finally {
    await stop();
  }
  if (!options.record) continue;
  const recording = JSON.stringify({ server: name, version, turns }, null, 1);
  writeFileSync(new URL(`fixtures/${name}.json`, import.meta.url), `${recording}\n`);
}
