import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { says, startMockEndpoint } from 'assistant-shell/testing';
import { expect, it, onTestFinished } from 'vitest';
import { openBrowserPage } from '../../../scripts/browsers.js';

const readSample = (language) =>
  new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``).exec(readFileSync('README.md', 'utf8'))[1];

/** Serves the directory that the README describes: the page, `SKILL.md` and `browser/`. */
async function startReadmeSite(endpointOrigin) {
  const files = {
    '/': ['text/html', readSample('html').replace(/http:\/\/localhost:\d+/, endpointOrigin)],
    '/SKILL.md': ['text/markdown', readSample('md')],
  };
  const server = createServer(async ({ url }, response) => {
    const [contentType, body] = url.startsWith('/browser/')
      ? ['text/javascript', await readFile(`dist${url}`)]
      : (files[url] ?? ['text/plain', '']);
    response.writeHead(200, { 'content-type': contentType }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Runs in the page. Focuses the first match through shadow roots, and returns its text. */
function focusDeepElement(selector) {
  const roots = [document];
  for (const root of roots) {
    const match = root.querySelector(selector);
    match?.focus();
    if (match) return match.textContent;
    for (const { shadowRoot } of root.querySelectorAll('*')) if (shadowRoot) roots.push(shadowRoot);
  }
  return null;
}

it("the README's smallest page answers from its skill", async () => {
  const endpoint = await startMockEndpoint([says('It is the **flood zone**.')]);
  const page = await openBrowserPage();
  onTestFinished(() => Promise.all([page.close(), endpoint.close()]));

  await page.goto(await startReadmeSite(new URL(endpoint.baseUrl).origin));
  await expect.poll(() => page.evaluate(focusDeepElement, 'textarea')).not.toBeNull();
  await page.type('What is blue?\n');

  await expect.poll(() => page.evaluate(focusDeepElement, 'strong')).toBe('flood zone');
  expect(endpoint.requests[0].body.messages[0].content).toContain('Blue is the flood zone');
  expect(endpoint.requests[0].body.messages.at(-1).content).toContain('What is blue?');
});
