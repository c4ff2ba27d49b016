import { installDependencies } from './install.js';

installDependencies();
(await import('tsx/esm/api')).register();

try {
  if (process.argv.includes('--model-only'))
    await (await import('../demo/model-server/start-model.ts')).startModel();
  else await (await import('../demo/model-server/start-demo.ts')).startDemo();
} catch (error) {
  console.error(`Could not start: ${error.message}`);
  process.exit(1);
}
