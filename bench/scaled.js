/** A row that compares `measure(size)` with the same work at a tenth of the size. `#` in the name is the size. */
export const createScalingRow = (name, size, measure, target) => ({
  name: name.replace('#', size.toLocaleString('en')),
  unit: 'ms',
  ours: measure(size),
  baseline: { [(size / 10).toLocaleString('en')]: measure(size / 10) },
  target,
});

/** The ms that `work` takes. It must resolve to a truthy value, as a check of its result. */
export async function measureMs(work) {
  const start = performance.now();
  if (!(await work())) throw new Error(`No result from ${work}`);
  return performance.now() - start;
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
