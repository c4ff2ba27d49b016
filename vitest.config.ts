import { defineConfig } from 'vitest/config';
import { buildWorkers } from './scripts/build-workers.js';
import { sourceAliases } from './scripts/source-aliases.js';

buildWorkers();

export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['test/**/*.test.js'],
          exclude: [
            'test/e2e/**',
            'test/components/**/!(*.node).test.js',
            '**/*.browser.test.js',
            '**/node_modules/**',
          ],
          setupFiles: ['test/helpers/setup-node.js'],
          testTimeout: 30_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'e2e',
          include: ['test/e2e/**/*.test.js'],
          testTimeout: 180_000,
          hookTimeout: 300_000,
          expect: { poll: { timeout: 20_000 } },
          fileParallelism: false,
        },
      },
    ],
  },
});
