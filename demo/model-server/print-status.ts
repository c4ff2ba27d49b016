import type { StatusFeed } from './status.js';

/** Shows the status in the terminal: one updating line on a TTY, and otherwise a line per 10%. */
export function printStatus(feed: StatusFeed, output = process.stdout) {
  let previousText = '';
  let isProgressLineOpen = false;
  feed.watch(({ message, loadedBytes = 0, totalBytes, caution }) => {
    const step = output.isTTY ? 1 : 10;
    const percent = totalBytes && Math.floor((100 * loadedBytes) / totalBytes / step) * step;
    const progress = totalBytes ? `${percent}% of ${(totalBytes / 1e9).toFixed(2)} GB` : '';
    const heading = [message, caution].filter(Boolean).join('\n');
    if (heading + progress === previousText) return;
    if (!previousText.startsWith(heading)) {
      output.write(`${isProgressLineOpen ? '\n' : ''}${heading}\n`);
      isProgressLineOpen = false;
    }
    previousText = heading + progress;
    if (!progress) return;
    isProgressLineOpen = output.isTTY;
    output.write(isProgressLineOpen ? `\r  ${progress}` : `  ${progress}\n`);
  });
}
