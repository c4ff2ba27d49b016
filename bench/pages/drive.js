// Runs in the page. Each side exports `answer()`, which gives `{ push(delta), end() }`, and `open(messages)`.

const waitForFrame = () => new Promise(requestAnimationFrame);
const { port1, port2 } = new MessageChannel();
const waitForTask = () =>
  new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
export const waitForPaint = () => waitForFrame().then(waitForTask);

function* textNodes(node) {
  if (node instanceof Text) yield node;
  if (node.shadowRoot) yield* textNodes(node.shadowRoot);
  for (let child = node.lastChild; child; child = child.previousSibling) yield* textNodes(child);
}

/** Finds the last visible text node that contains `word`, skipping screen-reader copies. */
function findVisibleText(word) {
  for (const node of textNodes(document.body))
    if (node.data.includes(word) && node.parentElement?.offsetWidth > 1) return node;
  return undefined;
}

async function waitUntil(isDone) {
  do await waitForPaint();
  while (!isDone());
}

/** Sends `text` in deltas of 16 characters: `perFrame` of them in each frame, or else one a task. */
export async function stream(text, perFrame) {
  const answer = await window.chat.answer();
  for (let index = 0; index * 16 < text.length; index++) {
    if (!perFrame) await waitForTask();
    else if (index % perFrame === 0) await waitForFrame();
    answer.push(text.slice(index * 16, index * 16 + 16));
  }
  await answer.end();
  const last = text.slice(-2000).match(/w\d+x/g).at(-1);
  await waitUntil(() => findVisibleText(last));
}

export function assertEveryWordRendered(text) {
  const nodes = [...textNodes(document.body)].reverse();
  const shown = new Set(
    nodes
      .map(({ data }) => data)
      .join('')
      .match(/w\d+x/g),
  );
  const missing = text.match(/w\d+x/g).find((word) => !shown.has(word));
  if (missing) throw new Error(`${missing} is not on the page.`);
}

/** For each segment of `text`, the ms from its arrival until a frame has shown its last word. */
export async function measureLatencies(text) {
  const answer = await window.chat.answer();
  const times = [];
  for (const segment of text.match(/[^]*?w\d+x /g)) {
    await new Promise((resolve) => setTimeout(resolve, times.length % 17));
    const start = performance.now();
    answer.push(segment);
    const word = segment.match(/w\d+x/g).at(-1);
    let shownAt;
    await waitUntil(() => ((shownAt = performance.now()), findVisibleText(word)));
    times.push(shownAt - start);
  }
  await answer.end();
  return times;
}

/** The ms until the end of the last message is in view. */
export async function open(messages) {
  const start = performance.now();
  await window.chat.open(messages);
  let shownAt;
  await waitUntil(() => {
    shownAt = performance.now();
    const rect = findVisibleText(`m${messages.length - 1}x`)?.parentElement.getBoundingClientRect();
    return rect?.bottom > 0 && rect.top < innerHeight;
  });
  return shownAt - start;
}
