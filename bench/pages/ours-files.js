import { readLayers } from '/assistant-shell.js';
import { measureMs, times } from '../scaled.js';

const kinds = 'oak elm ash lime birch pine maple'.split(' ');

function formatRow(index) {
  const latitude = (50 + ((index * 0.754878) % 1)).toFixed(6);
  const longitude = (10 + ((index * 0.618034) % 1)).toFixed(6);
  return `Tree ${index},${kinds[index % 7]},${(index * 37) % 41},2024-03-${10 + (index % 19)},${latitude},${longitude}\n`;
}

/** Reads a generated file. The longest task is the longest interval between two timer callbacks. */
export async function readCsv(rowCount) {
  const parts = times(
    rowCount / 1000,
    (part) => new Blob([times(1000, (index) => formatRow(part * 1000 + index)).join('')]),
  );
  const file = new File(['name,kind,height,planted,lat,lon\n', ...parts], 'trees.csv');
  let [previousTime, longestTaskMs] = [performance.now(), 0];
  function recordInterval() {
    longestTaskMs = Math.max(longestTaskMs, performance.now() - previousTime);
    previousTime = performance.now();
  }
  const timer = setInterval(recordInterval);
  const totalMs = await measureMs(
    async () => (await readLayers(file))[0].data.features.length === rowCount,
  );
  recordInterval();
  clearInterval(timer);
  return { totalMs, longestTaskMs };
}
