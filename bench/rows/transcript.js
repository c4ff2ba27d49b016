import { conversation } from '../texts.js';

async function open(page, count) {
  await page.evaluate(() => window.chat.prepare?.());
  if (!count) return 0;
  const json = JSON.stringify(conversation(count));
  return page.evaluate((json) => window.drive.open(JSON.parse(json)), json);
}

const measureOpen = (side, count) => (bench) => bench.runInPage(side, (page) => open(page, count));

const measureTyping = (count) => (bench) =>
  bench.runInPage('ours', async (page) => {
    await open(page, count);
    await page.locator('textarea').fill('First ');
    // Work that opening left for later is not the cost of a key.
    await page.waitForTimeout(1000);
    const keys = 'show the parks near the old harbour ';
    const busy = await bench.busyMs(page, () => page.keyboard.type(keys, { delay: 30 }));
    return busy / keys.length;
  });

export default [
  {
    name: 'open 1,000 messages',
    unit: 'ms',
    ours: measureOpen('ours', 1000),
    peers: {
      'deep-chat': measureOpen('deep-chat', 1000),
      'assistant-ui': measureOpen('assistant-ui', 1000),
    },
    target: '3x',
  },
  {
    name: 'ten times: open 10,000 messages',
    unit: 'ms',
    ours: measureOpen('ours', 10_000),
    baseline: { '1,000': measureOpen('ours', 1000) },
    target: 'at most 10x',
  },
  {
    name: 'typing after 10,000 messages',
    unit: 'ms of main thread a key',
    ours: measureTyping(10_000),
    baseline: { 'no messages': measureTyping(0) },
    target: 'about 1x',
  },
];
