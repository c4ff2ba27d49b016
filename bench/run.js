import { execSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus, loadavg } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { Bench, TimeLimitError } from './bench.js';

const usage = `npm run bench -- [words] [options]

  words        Runs the rows whose names contain any of them. The default is every row.
  --list       Names the rows.
  --runs N     Takes the median of N runs (3). A run of over 10 s is not repeated.
  --cap N      Aborts a run after N seconds (30).
  --no-peers   Runs only our own side.
  --dist DIR   Measures this build, and does not build.`;

const { values: options, positionals: words } = parseArgs({
  allowPositionals: true,
  options: {
    help: { type: 'boolean' },
    list: { type: 'boolean' },
    runs: { type: 'string', default: '3' },
    cap: { type: 'string', default: '30' },
    'no-peers': { type: 'boolean' },
    dist: { type: 'string' },
  },
});
const [runs, capSeconds] = [Number(options.runs), Number(options.cap)];
if (options.help || !(runs >= 1 && capSeconds > 0)) {
  console.log(usage);
  process.exit(options.help ? 0 : 2);
}

const directory = new URL('rows/', import.meta.url);
const files = await Promise.all(
  readdirSync(directory).map((file) => import(new URL(file, directory))),
);
const isSelected = ({ name }) => words.some((word) => name.includes(word.toLowerCase()));
const rows = files
  .flatMap((file) => file.default)
  .filter((row) => !words.length || isSelected(row));
if (options.list || !rows.length) {
  console.log(rows.map(({ name }) => name).join('\n') || 'No row has such a name. Try --list.');
  process.exit(rows.length ? 0 : 2);
}

const root = join(import.meta.dirname, '..');
if (!options.dist) execSync('npm run build', { cwd: root, stdio: 'inherit' });
const bench = new Bench({ dist: resolve(options.dist ?? join(root, 'dist')), capSeconds });
const format = (value) =>
  value.toLocaleString('en', { maximumSignificantDigits: value < 1000 ? 3 : 8 });

async function measureMedian(measure, count) {
  const values = [];
  while (values.length < count) {
    const start = performance.now();
    values.push(await measure(bench));
    if (performance.now() - start > 10_000) break;
  }
  const value = values.sort((a, b) => a - b)[values.length >> 1];
  return value < 1000 ? value : Math.round(value);
}

async function runRow({ name, unit, ours, peers = {}, baseline = {}, target, exact }) {
  console.log(`\n${name}, ${unit}`);
  const measureAll = async (sides, allowTimeout) => {
    const values = [];
    for (const [side, measure] of Object.entries(sides)) {
      const printResult = (text) => console.log(`  ${side.padEnd(24)}${text.padStart(10)}`);
      try {
        values.push(await measureMedian(measure, exact ? 1 : runs));
        printResult(format(values.at(-1)));
      } catch (error) {
        printResult(
          error instanceof TimeLimitError ? `over ${capSeconds} s` : `failed: ${error.message}`,
        );
        if (!(allowTimeout && error instanceof TimeLimitError)) process.exitCode = 1;
      }
    }
    return Math.min(...values);
  };
  const value = await measureAll({ ours });
  const best = await measureAll(options['no-peers'] ? {} : peers, true);
  const base = await measureAll(baseline);
  const ratios = [
    Number.isFinite(best + value) && `${format(best / value)}x better than the best peer`,
    Number.isFinite(base + value) && `${format(value / base)}x the baseline`,
    target && `target: ${target}`,
  ].filter(Boolean);
  if (ratios.length) console.log(`  → ${ratios.join('; ')}`);
}

// Playwright would only close its browser, and leave the rows waiting for it.
process.once('SIGTERM', () => process.exit(143));

const load = loadavg()[0].toFixed(1);
console.log(`${cpus().length} × ${cpus()[0]?.model}, load ${load}, Node ${process.version}`);
try {
  for (const row of rows) await runRow(row);
} finally {
  await bench.close();
}
