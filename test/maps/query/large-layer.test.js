import { afterEach, expect, it, vi } from 'vitest';
import { createRowsChat } from '../../helpers/catalog.js';

const rowCount = 9001;
const createRows = () =>
  Array.from({ length: rowCount }, (_, index) => ({
    name: `Site ${index}`,
    kind: ['a', 'b', 'c'][index % 3],
    size: String((index * 7919) % rowCount),
  }));

afterEach(() => vi.restoreAllMocks());

it('computes statistics and top lists across scanned ranges', async () => {
  const rows = createRows();
  const { run } = await createRowsChat(rows);
  const median = await run('getStatistics', { statisticType: 'median', fieldName: 'size' });
  expect(median.result).toContain(' is 4500,');

  const args = { orderByFields: ['size DESC'], groupByFields: ['kind'], topCount: 1 };
  const { result } = await run('getTopFeatures', args);
  const sorted = rows.toSorted((a, b) => b.size - a.size);
  for (const kind of 'abc')
    expect(result).toContain(`${sorted.find((row) => row.kind === kind).name} (`);
});

it('sees an edit to the last feature', async () => {
  const rows = createRows();
  const { run } = await createRowsChat(rows);
  expect((await run('queryFeatures', { where: "kind = 'new'" })).count).toBe(0);
  rows.at(-1).kind = 'NEW';
  expect((await run('queryFeatures', { where: "kind = 'new'" })).count).toBe(1);
});

it('lets other tasks run while it reads the features', async () => {
  let [clockMs, readCount, maxReadCount] = [performance.now(), 0, 0];
  const rows = createRows().map((row) => ({
    ...row,
    get level() {
      maxReadCount = Math.max(maxReadCount, ++readCount);
      clockMs += 0.01;
      return 1;
    },
  }));
  const { run } = await createRowsChat(rows);
  vi.spyOn(performance, 'now').mockImplementation(() => clockMs);
  const { postMessage } = MessagePort.prototype;
  vi.spyOn(MessagePort.prototype, 'postMessage').mockImplementation(function (message) {
    readCount = 0;
    postMessage.call(this, message);
  });
  expect((await run('queryFeatures', { where: 'level = 1' })).count).toBe(rowCount);
  expect(maxReadCount).toBeLessThan(rowCount / 2);
});

it('sees an edit inside an array value', async () => {
  const rows = [{ tags: ['a'] }];
  const { run } = await createRowsChat(rows);
  expect((await run('queryFeatures', { where: "tags LIKE '%b%'" })).count).toBe(0);
  rows[0].tags.push('B');
  expect((await run('queryFeatures', { where: "tags LIKE '%b%'" })).count).toBe(1);
});
