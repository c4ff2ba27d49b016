import { createScalingRow } from '../scaled.js';

const measureCsv = (metric) => (rowCount) => (bench) =>
  bench.runInPage('ours-files', async (page) => {
    const result = await page.evaluate((rowCount) => window.chat.readCsv(rowCount), rowCount);
    return result[metric];
  });

export default [
  createScalingRow('read a csv file: # rows', 1_000_000, measureCsv('totalMs'), 'about 10x'),
  createScalingRow(
    'read a csv file, longest main-thread task: # rows',
    1_000_000,
    measureCsv('longestTaskMs'),
    'at most 100',
  ),
];
