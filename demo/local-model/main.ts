import { installDependencies } from '../../scripts/install.js';
import { serveModel } from '../model-server/local/serve-model.js';
import { obtainModel } from '../model-server/weights/obtain-model.js';

await serveModel(async (report) => {
  const { name, path, note } = await obtainModel(process.env, report);

  report({
    state: 'installing',
    model: name,
    message: "Checking that the model's runtime is installed.",
  });
  process.chdir(import.meta.dirname);
  installDependencies();

  report({ state: 'loading', model: name, message: `Loading ${name}.` });
  const { loadEngine } = await import('./llama-engine.js');
  const engine = await loadEngine(path, name).catch((cause: unknown) => {
    throw new Error(`${path} did not load`, { cause });
  });
  return { engine, note };
});
