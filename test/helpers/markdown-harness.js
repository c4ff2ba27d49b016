import '../../components/message-text/message-text.js';
import { captureDownload } from './download.js';

/** Mounts an `<arcgis-assistant-message-text>`, and resolves to it once `content` has rendered. */
export async function renderMarkdown(content, properties = {}) {
  const element = document.createElement('arcgis-assistant-message-text');
  document.body.append(Object.assign(element, { content }, properties));
  return element.componentOnReady();
}

/** Streams `content` in chunks whose lengths cycle through `chunkSizes`, and renders after each. */
export async function streamMarkdown(content, chunkSizes, onChunk = () => {}) {
  const element = await renderMarkdown('', { streaming: true });
  for (let end = 0, index = 0; end < content.length; index++) {
    end += chunkSizes[index % chunkSizes.length];
    element.content = content.slice(0, end);
    await element.updateComplete;
    onChunk(element);
  }
  element.streaming = false;
  return element.componentOnReady();
}

export const queryAll = (element, selector) => [...element.shadowRoot.querySelectorAll(selector)];
export const getTexts = (element, selector) =>
  queryAll(element, selector).map((node) => node.textContent);
export const getHtml = (element) => element.shadowRoot.innerHTML;
export const concatRange = (count, createText) =>
  Array.from({ length: count }, (_, index) => createText(index)).join('');

export function removeElements() {
  for (const element of document.querySelectorAll('arcgis-assistant-message-text'))
    element.remove();
}

/** Clicks the first table's download button, and resolves to the CSV text. */
export async function downloadCsv(element) {
  const file = await captureDownload(() => queryAll(element, 'button')[0].click());
  return file.text();
}

export const sampleMarkdown = `## Parks near the harbour

Three parks lie within **500 m** of the *old port*. See the [city's guide](https://example.com/parks) or run \`/nearby\`.

| Park | Area (ha) | Notes |
|---|--:|---|
| Harbour Green | 4.2 | Open all day<br>Step-free |
| Fort Garden | 11.8 | Closed on Mondays, and after dark from October to March |

1. Zoom to the port
2. Turn on the layer
   - parks
   - paths

- [x] Query the layer
- [ ] Draw the buffer

> Distances follow footpaths, not straight lines.

\`\`\`js
// Parks within walking distance
const parks = await layer.query({ where: "type = 'park'", distance: 500 });
\`\`\`
`;
