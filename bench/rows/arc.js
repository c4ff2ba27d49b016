import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createScalingRow, measureMs } from '../scaled.js';
import { createSkillText } from '../texts.js';

/** Calls `work` with the path of `arc`, and options that give it a home with this many skills. */
const withSkills = (work) => (count) => async (bench) => {
  const home = mkdtempSync(join(tmpdir(), 'arc-bench-'));
  try {
    for (let index = 0; index < count; index++) {
      const directory = join(home, 'skills', `skill-${index}`);
      mkdirSync(directory, { recursive: true });
      writeFileSync(join(directory, 'SKILL.md'), createSkillText(index));
    }
    const options = { cwd: home, env: { ...process.env, ARC_HOME: home } };
    return await work({ arc: join(bench.dist, 'src/cli/main.js'), options, count, bench });
  } finally {
    rmSync(home, { recursive: true });
  }
};

const measureList = withSkills(({ arc, options, count }) =>
  measureMs(async () => {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [arc, 'skills', 'list'],
      options,
    );
    return stdout.includes(`skill-${count - 1}`);
  }),
);

const measureInDashboard = (measure) =>
  withSkills(async ({ arc, options, count, bench }) => {
    const page = await (await bench.browser()).newPage();
    const start = performance.now();
    const server = spawn(process.execPath, [arc, 'dashboard', '--port', '0'], options);
    const exited = once(server, 'exit');
    try {
      const [output] = await Promise.race([once(server.stdout, 'data'), exited]);
      await page.goto(/http\S+/.exec(output)[0]);
      const skills = page.locator('.skills > li');
      await skills.nth(count - 1).waitFor({ state: 'attached' });
      await page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => setTimeout(done))),
      );
      return await measure({ page, bench, shownMs: performance.now() - start });
    } finally {
      await page.close();
      server.kill();
      await exited;
    }
  });

/** Deleting the word brings every skill back. */
async function measureLongestKeyTask({ page, bench }) {
  await page.locator('input').focus();
  return bench.longestTaskMs(page, async () => {
    for (const key of [...'wells', ...Array(5).fill('Backspace')])
      await page.keyboard.press(key, { delay: 60 });
  });
}

export default [
  createScalingRow('arc skills list: # skills', 1000, measureList, 'at most 500'),
  createScalingRow(
    'arc dashboard: start and show # skills',
    1000,
    measureInDashboard(({ shownMs }) => shownMs),
  ),
  createScalingRow(
    'arc dashboard: longest task in a search of # skills',
    1000,
    measureInDashboard(measureLongestKeyTask),
  ),
];
