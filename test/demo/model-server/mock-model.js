// A model process for tests. The user message selects its behaviour, and it loads once READY_FILE exists.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError } from '../../../demo/model-server/api-error.js';
import { serveModel } from '../../../demo/model-server/local/serve-model.js';
import { createMockEngine } from './mock-engine.js';

const receivedMessages = [];

async function next({ turns, prefill, signal }) {
  const userText = turns.at(-1).text;
  receivedMessages.push(userText);
  if (userText === 'crash') process.kill(process.pid, 'SIGKILL');
  if (userText === 'hang') await once(signal, 'abort');
  if (userText === 'too long')
    throw new ApiError({ status: 400, code: 'context_length_exceeded', message: 'Too long.' });
  return prefill ? ' {"place": "Oslo"}}' : `Asked: ${receivedMessages.join(', ')}`;
}

await serveModel(async (report) => {
  const { READY_FILE, LOAD_ERROR } = process.env;
  report({ state: 'downloading', message: 'Downloading.', loadedBytes: 1, totalBytes: 2 });
  while (READY_FILE && !existsSync(READY_FILE)) await sleep(10);
  if (LOAD_ERROR) throw new Error(LOAD_ERROR);
  return { engine: createMockEngine(next, { name: 'Tiny', parameters: 1e9 }) };
});
