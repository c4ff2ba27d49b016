/** Creates a progress bar, which renders only if `stream` is a terminal. */
export function createProgressBar(totalCount: number, stream = process.stderr) {
  let completedCount = 0;
  let failedCount = 0;
  const writeLine = (text: string) => {
    if (!stream.isTTY) return;
    stream.cursorTo(0);
    stream.write(text.slice(0, (stream.columns || 80) - 1));
    stream.clearLine(1);
  };
  const render = () => {
    const bar = '█'.repeat(Math.round((completedCount / totalCount) * 20)).padEnd(20, '░');
    writeLine(
      `${bar} ${completedCount}/${totalCount}${failedCount ? `, ${failedCount} failed` : ''}`,
    );
  };
  render();
  return {
    tick(passed: boolean) {
      completedCount++;
      if (!passed) failedCount++;
      render();
    },
    clear: () => writeLine(''),
  };
}
