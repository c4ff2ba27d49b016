// Builds the package and runs every suite in Chromium. Each argument names another browser
// (firefox, webkit) in which to repeat the element suite and the cross-browser pages.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { installDependencies } from './install.js';

installDependencies();
(await import('./chromium.js')).installChromiumIfMissing();
rmSync('.reports', { recursive: true, force: true });

function runCommand(command, browserName = 'chromium') {
  const env = { ...process.env, TEST_BROWSER: browserName };
  return spawnSync(command, { stdio: 'inherit', shell: true, env }).status === 0;
}

const defineVitestSuite = (name, vitestArguments, browserName) => ({
  name,
  browserName,
  command: `npx vitest run ${vitestArguments} --reporter=default --reporter=json --outputFile=.reports/${name}.json`,
});

const defineElementSuite = (browserName) => ({
  name: `elements-${browserName}`,
  browserName,
  command: 'npx web-test-runner',
});

const suites = [
  defineVitestSuite('node', '--project node'),
  defineElementSuite('chromium'),
  defineVitestSuite('e2e', '--project e2e'),
  ...process.argv
    .slice(2)
    .flatMap((browserName) => [
      defineElementSuite(browserName),
      defineVitestSuite(`e2e-${browserName}`, '--project e2e test/e2e/cross-browser', browserName),
    ]),
];

if (!runCommand('npm run build')) process.exit(1);

let passedCount = 0;
let failedCount = 0;
for (const { name, command, browserName } of suites) {
  const succeeded = runCommand(command, browserName);
  const reportPath = `.reports/${name}.json`;
  const { numPassedTests = 0, numFailedTests = 0 } = existsSync(reportPath)
    ? JSON.parse(readFileSync(reportPath, 'utf8'))
    : {};
  passedCount += numPassedTests;
  // A suite can fail with no failed test, as when a file does not load.
  failedCount += succeeded ? numFailedTests : Math.max(1, numFailedTests);
}

writeFileSync('.reports/counts', `${passedCount} ${failedCount}\n`);
console.log(`${passedCount} passed, ${failedCount} failed`);
process.exitCode = failedCount ? 1 : 0;
