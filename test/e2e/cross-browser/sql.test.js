import { resolve } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { startSite } from '../../../bench/site.js';
import { openBrowserPage } from '../../../scripts/browsers.js';
import { town } from '../../helpers/town.js';

const html = `<!doctype html><title>SQL</title><script type="module">
  import { createMemoryMap, executeSql } from '/assistant-shell.js';
  const map = await createMemoryMap(${JSON.stringify(town)});
  const sql = 'SELECT count(*) FROM zones z JOIN places p ON ST_Contains(z.geom, p.geom)';
  window.result = await executeSql(map, sql).then(({ rows }) => rows, String);
</script>`;

it('runs a spatial join in a worker', async () => {
  const site = await startSite(resolve('dist'), { '/index.html': html });
  onTestFinished(site.close);
  const page = await openBrowserPage();
  onTestFinished(() => page.close());
  await page.goto(`${site.origin}/index.html`);
  await expect.poll(() => page.evaluate(() => window.result), { timeout: 60_000 }).toEqual([[4]]);
});
