import { waitUntil } from './element-harness.js';

/** Runs `action`, and resolves to the `File` that it offers for download. */
export async function captureDownload(action) {
  const { click } = HTMLAnchorElement.prototype;
  const links = [];
  HTMLAnchorElement.prototype.click = function () {
    links.push(this);
  };
  try {
    await action();
    const { download, href } = await waitUntil(() => links[0], 'a download');
    return new File([await (await fetch(href)).blob()], download);
  } finally {
    HTMLAnchorElement.prototype.click = click;
  }
}
