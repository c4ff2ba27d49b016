/** An async queue of text deltas. */
export function createDeltaQueue() {
  const waiting = [];
  let [wake, hasEnded] = [undefined, false];
  return {
    push(delta) {
      waiting.push(delta);
      wake?.();
    },
    end() {
      hasEnded = true;
      wake?.();
    },
    async *[Symbol.asyncIterator]() {
      while (waiting.length || !hasEnded) {
        if (waiting.length) yield waiting.shift();
        else await new Promise((resolve) => (wake = resolve));
      }
    },
  };
}
