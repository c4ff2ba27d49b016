// Array operations that yield to the event loop, so that a large layer never blocks the page.
import { TimeSlicer } from './time-slicer.js';

const itemsPerCheck = 128;
const runLength = 2048;

// All scans share one deadline, because consecutive and concurrent scans add up to one task.
const slicer = new TimeSlicer();

/** Yields between the steps of work on `itemCount` items, if the current slice is used up. */
export async function yieldIfLarge(itemCount: number): Promise<void> {
  if (itemCount > itemsPerCheck) await slicer.yieldIfDue();
}

/** Calls `visit` with consecutive index ranges up to `length`. Rejects once `signal` has aborted. */
export async function scanRanges(
  length: number,
  visit: (start: number, end: number) => void,
  signal?: AbortSignal,
  rangeLength = itemsPerCheck,
): Promise<void> {
  for (let start = 0; start < length; start += rangeLength) {
    if (length > itemsPerCheck && slicer.isDue) {
      await slicer.yieldIfDue();
      signal?.throwIfAborted();
    }
    visit(start, Math.min(length, start + rangeLength));
  }
}

export function scanItems<Item>(
  items: readonly Item[],
  visit: (item: Item, index: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const visitRange = (start: number, end: number) => {
    for (let index = start; index < end; index++) visit(items[index]!, index);
  };
  return scanRanges(items.length, visitRange, signal);
}

export async function filterItems<Item>(
  items: readonly Item[],
  test: (item: Item) => boolean,
  signal?: AbortSignal,
): Promise<Item[]> {
  const matches: Item[] = [];
  await scanItems(items, (item) => test(item) && matches.push(item), signal);
  return matches;
}

export async function mapItems<Item, Result>(
  items: readonly Item[],
  convert: (item: Item, index: number) => Result,
  signal?: AbortSignal,
): Promise<Result[]> {
  const results = new Array<Result>(items.length);
  await scanItems(items, (item, index) => (results[index] = convert(item, index)), signal);
  return results;
}

/** A stable merge sort. */
export async function sortItems<Item>(
  items: readonly Item[],
  compare: (a: Item, b: Item) => number,
  signal?: AbortSignal,
): Promise<Item[]> {
  const runs: Item[][] = [];
  const sortRun = (start: number, end: number) => runs.push(items.slice(start, end).sort(compare));
  await scanRanges(items.length, sortRun, signal, runLength);

  async function mergeRuns(start: number, end: number): Promise<Item[]> {
    if (end - start < 2) return runs[start] ?? [];
    const middle = (start + end) >> 1;
    const [left, right] = [await mergeRuns(start, middle), await mergeRuns(middle, end)];
    let leftIndex = 0;
    let rightIndex = 0;
    function takeNext(): Item {
      const isLeftNext =
        rightIndex === right.length ||
        (leftIndex < left.length && compare(left[leftIndex]!, right[rightIndex]!) <= 0);
      return isLeftNext ? left[leftIndex++]! : right[rightIndex++]!;
    }
    return mapItems(new Array(left.length + right.length), takeNext, signal);
  }
  return mergeRuns(0, runs.length);
}

const shardCount = 32;

/** The distinct `texts`, in order. The set is sharded, because growing a large one is a long task. */
export function listDistinctTexts(texts: readonly string[]): Promise<string[]> {
  const shards = Array.from({ length: shardCount }, () => new Set<string>());
  return filterItems(texts, (text) => {
    let hash = 0;
    for (let index = text.length - 1; index >= 0; index -= 2) hash += text.charCodeAt(index);
    const shard = shards[hash % shardCount]!;
    return shard.size < shard.add(text).size;
  });
}
