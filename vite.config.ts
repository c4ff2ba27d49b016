import { defineConfig } from 'vite';
import { buildWorkers } from './scripts/build-workers.js';
import { sourceAliases } from './scripts/source-aliases.js';
import { skills } from './src/vite/index.js';

buildWorkers();

export default defineConfig({
  plugins: [skills()],
  resolve: { alias: sourceAliases },
  server: { host: '127.0.0.1' },
  optimizeDeps: { entries: ['index.html'] },
  build: { outDir: 'dist/demo', target: 'es2022' },
});
