import { texts } from '../texts.js';

const paced = 4;
const burst = 0;

const measureStream =
  (side, text, perFrame, meter = 'busyMs') =>
  (bench) =>
    bench.runInPage(side, async (page) => {
      await page.evaluate((text) => ((window.text = text), window.chat.prepare?.()), text);
      const value = await bench[meter](page, () =>
        page.evaluate((perFrame) => window.drive.stream(window.text, perFrame), perFrame),
      );
      await page.evaluate(() => window.drive.assertEveryWordRendered(window.text));
      return value;
    });

const unit = 'ms of main thread';

function createPeerRow(name, text, perFrame, target) {
  const sides = ['streamdown', 'assistant-ui', 'deep-chat'];
  const peers = Object.fromEntries(
    sides.map((side) => [side, measureStream(side, text, perFrame)]),
  );
  return { name, unit, ours: measureStream('ours', text, perFrame), peers, target };
}

// 32 deltas a frame, or 400 KB would take two minutes.
const createTenfoldRow = (kind, kilobytes) => ({
  name: `ten times: ${kilobytes} kb ${kind}`,
  unit,
  ours: measureStream('ours', texts[kind](kilobytes * 1000), 32),
  baseline: { [`${kilobytes / 10} kb`]: measureStream('ours', texts[kind](kilobytes * 100), 32) },
  target: 'about 10x',
});

const createLongestTaskRow = (kind, pace) => ({
  name: `longest task: 40 kb ${kind}, ${pace ? 'paced' : 'burst'}`,
  unit: 'ms',
  ours: measureStream('ours', texts[kind](40_000), pace, 'longestTaskMs'),
  target: 'at most 16',
});

const repeatToTwoMegabytes = (piece, start = '') => start + piece.repeat(2e6 / piece.length);
const pathologicalTexts = {
  'open marks': repeatToTwoMegabytes('*a [_b `c'),
  nesting: repeatToTwoMegabytes('> - '),
  cells: repeatToTwoMegabytes('|a|b|c|d|\n', '|a|b|c|d|\n|-|-|-|-|\n'),
};

export default [
  createPeerRow('stream 4 kb, paced', texts.answer(4000), paced, '2x'),
  createPeerRow('stream 40 kb, paced', texts.answer(40_000), paced, '2x'),
  createPeerRow('stream 40 kb, burst', texts.answer(40_000), burst, '3x'),
  createPeerRow('stream a 40 kb table, burst', texts.table(40_000), burst, '3x'),
  createLongestTaskRow('answer', paced),
  createLongestTaskRow('table', paced),
  createLongestTaskRow('answer', burst),
  {
    name: 'latency of text, 95th percentile',
    unit: 'ms',
    ours: (bench) =>
      bench.runInPage('ours', async (page) => {
        await page.evaluate(() => window.chat.prepare());
        const text = texts.answer(10_000);
        const times = await page.evaluate((text) => window.drive.measureLatencies(text), text);
        return times.sort((a, b) => a - b)[Math.floor(times.length * 0.95)];
      }),
    target: 'at most 50',
  },
  createTenfoldRow('answer', 400),
  ...Object.keys(texts)
    .filter((kind) => kind !== 'answer')
    .map((kind) => createTenfoldRow(kind, 100)),
  ...Object.entries(pathologicalTexts).map(([kind, text]) => ({
    name: `hostile markdown, 2 mb of ${kind}`,
    unit: 'ms, the longest task',
    ours: (bench) =>
      bench.runInPage('ours', async (page) => {
        await page.evaluate((text) => ((window.text = text), window.chat.prepare()), text);
        return bench.longestTaskMs(page, () => page.evaluate(() => window.chat.show(window.text)));
      }),
  })),
];
