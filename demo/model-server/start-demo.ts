import { createServer, type Plugin } from 'vite';
import { chooseBackend, createModelApi } from './api.js';
import type { Backend } from './backend.js';
import { readPort, host } from './port.js';
import { printStatus } from './print-status.js';

function createModelPlugin(backend: Backend): Plugin {
  const api = createModelApi(backend);
  return {
    name: 'demo-model',
    configureServer({ middlewares }) {
      middlewares.use((request, response, next) =>
        request.url?.startsWith('/v1/') ? api(request, response) : next(),
      );
    },
  };
}

/** Serves the page at once, while the model gets ready. */
export async function startDemo() {
  const port = readPort();
  const backend = chooseBackend();
  try {
    const server = await createServer({
      plugins: [createModelPlugin(backend)],
      clearScreen: false,
      server: { host, port, strictPort: port !== undefined },
    });
    await server.listen();
    console.log(`The demo is at ${server.resolvedUrls?.local[0]}`);
    printStatus(backend.status);
  } catch (error) {
    backend.close();
    throw error;
  }
}
