import { execSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';
import { buildWorkers } from './build-workers.js';

const run = (command) => execSync(command, { stdio: 'inherit' });

rmSync('dist', { recursive: true, force: true });
buildWorkers(['src', 'dist/src']);
run('npx tsc -p tsconfig.build.json');
run('npx vite build --config vite.browser.config.ts --logLevel warn');
run(
  'npx esbuild components/dashboard/dashboard.ts --bundle --minify --format=esm --log-level=warning --outfile=dist/src/cli/dashboard/page.js',
);
chmodSync('dist/src/cli/main.js', 0o755);
run('node scripts/generate-manifest.js');
