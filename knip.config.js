import { readFileSync } from 'node:fs';

const { bin, exports } = JSON.parse(readFileSync('package.json', 'utf8'));

/** The source files of the package's `exports` and `bin`. */
const publicEntries = [
  ...JSON.stringify({ bin, exports }).matchAll(
    /dist\/((?:src|components)\/[^"]+?)\.(?:d\.ts|js)"/g,
  ),
].map(([, path]) => `${path}.ts`);

export default {
  entry: [
    ...new Set(publicEntries),
    // Bundled or started by path.
    'components/dashboard/dashboard.ts',
    'components/internal/import-chunk.ts',
    'src/maps/*/worker/main.ts',
    'src/maps/formats/readers/*.ts',
    'demo/{main,agents}.ts',
    'demo/cases/app.ts',
    'demo/local-model/main.ts',
    'demo/data/scripts/build.js',
    'examples/**/*.{js,jsx}',
    'bench/{rows,pages,loops}/*.js',
    'test/**/*.test.js',
    'test/e2e/maps/*.js',
    'test/helpers/{exceed-limits,testing-browser}.js',
    'test/demo/model-server/mock-model.js',
    'test/real-servers/run.js',
    '*.config.{js,ts}',
  ],
  project: [
    '{src,components,demo,bench,scripts,test}/**/*.{ts,js}',
    'examples/**/*.vue',
    '!**/fixtures/**',
  ],
  ignoreExportsUsedInFile: { interface: true, type: true, class: true },
  // Only unused files and exports: the benchmark's peers and the model runtime are separate packages.
  include: ['files', 'exports', 'types', 'duplicates'],
};
