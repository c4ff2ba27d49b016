import { startSite } from './site.js';

const page = `<!doctype html><html lang="en"><title>Parks</title>
<script type="module" src="/assistant-shell.js"></script>
<script type="module" src="/app.js"></script>
<arcgis-assistant model="any"></arcgis-assistant>`;

const createAppScript = (
  baseUrl,
) => `import { FunctionTool, SkillAgent } from '/assistant-shell.js';
const tool = new FunctionTool({
  name: 'zoom_to',
  description: 'Moves the map.',
  inputSchema: { type: 'object', properties: { place: { type: 'string' } }, required: ['place'] },
  execute: ({ place }) => (document.title = place),
});
const skill = '---\\nname: moving\\ndescription: Moves the map.\\nallowed-tools: zoom_to\\n---\\nZoom.';
const element = document.querySelector('arcgis-assistant');
element.baseUrl = '${baseUrl}';
element.assistant.register(
  new SkillAgent({
    id: 'maps',
    name: 'Maps',
    description: 'Works the map.',
    skillLoaders: [async () => skill],
    tools: [tool],
  }),
);`;

/** Calls `callback` with a page that answers each message with a validated tool call and Markdown. */
async function runInApp(browser, dist, testing, callback) {
  const createReplies = (place) => [
    testing.callsTool('zoom_to', { place }),
    testing.says(`The map shows **${place}** now.`),
  ];
  const endpoint = await testing.startMockEndpoint([
    ...createReplies('Oslo'),
    ...createReplies('Bergen'),
  ]);
  const site = await startSite(dist, {
    '/index.html': page,
    '/app.js': createAppScript(endpoint.baseUrl),
  });
  const tab = await browser.newPage();
  try {
    await tab.goto(`${site.origin}/index.html`, { waitUntil: 'networkidle' });
    await tab.locator('textarea').waitFor();
    return await callback(tab, site);
  } finally {
    await tab.close();
    site.close();
    await endpoint.close();
  }
}

/**
 * What that page fetches, in gzipped kB: until it is ready to type in, and until its first answer.
 * `testing` is `assistant-shell/testing`.
 */
export const measureFirstAnswerSize = (browser, dist, testing) =>
  runInApp(browser, dist, testing, async (tab, site) => {
    const getLoadedSize = () => {
      const files = site.getSentFileSizes();
      delete files['/app.js'];
      return { files, kilobytes: Object.values(files).reduce((sum, size) => sum + size, 0) };
    };
    const firstLoad = getLoadedSize();
    await tab.locator('textarea').fill('Show Oslo');
    await tab.keyboard.press('Enter');
    await tab.locator('strong', { hasText: 'Oslo' }).waitFor();
    await tab.waitForTimeout(500);
    return { firstLoad, firstAnswer: getLoadedSize(), toolRan: (await tab.title()) === 'Oslo' };
  });

/** Measures the ms from send to reply for the first two messages, with 100 ms of network latency. */
export const timeFirstAnswers = (browser, dist, testing, inputMethod) =>
  runInApp(browser, dist, testing, async (tab) => {
    const session = await tab.context().newCDPSession(tab);
    await session.send('Network.enable');
    const network = { offline: false, latency: 100, downloadThroughput: 1e6, uploadThroughput: -1 };
    await session.send('Network.emulateNetworkConditions', network);
    const element = await tab.locator('arcgis-assistant').elementHandle();
    const times = [];
    for (const message of ['Show Oslo', 'Show Bergen']) {
      await element.evaluate((element, message) => {
        element.suggestedPrompts = [message];
        let start;
        element.addEventListener('arcgisSubmit', () => (start = performance.now()));
        window.answered = new Promise((resolve) =>
          element.addEventListener('arcgisResponse', resolve),
        )
          .then(() => element.updateComplete)
          .then(() => performance.now() - start);
      }, message);
      if (inputMethod === 'typed')
        await tab.locator('textarea').pressSequentially(`${message}\n`, { delay: 100 });
      else {
        const prompt = tab.getByRole('button', { name: message });
        await prompt.hover();
        await tab.waitForTimeout(400);
        await prompt.click();
      }
      times.push(await tab.evaluate(() => window.answered));
    }
    return times;
  });
