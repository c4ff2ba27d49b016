import { says, startMockEndpoint } from 'assistant-shell/testing';
import { expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { startSite } from '../../bench/site.js';

const createPage = (baseUrl) => `<!doctype html><script type="module" src="/app.js"></script>
<arcgis-assistant model="any" base-url="${baseUrl}">
  <arcgis-assistant-agent agent-id="guide" name="Guide" description="Answers." skills="/SKILL.md">
  </arcgis-assistant-agent>
</arcgis-assistant>`;
const appScript = `import '/assistant-shell.js';
window.violations = [];
addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective));`;

it('renders an answer under a strict CSP with no violation, and requests none of its images', async () => {
  const imageSite = await startSite('dist', { '/p.js': 'counted' });
  const answer = `**Bold** &copy; <b style="color:red">b</b> ![map](${imageSite.origin}/p.js)

$$\\boxed{x^2}$$

<details open style="color:red"><summary>More</summary><img src="${imageSite.origin}/p.js"></details>

| a |\n|-:|\n| 1 |\n\n\`\`\`js\nconst done = 1;\n\`\`\``;
  const endpoint = await startMockEndpoint([says(answer)]);
  const policy = `default-src 'self'; img-src *; connect-src 'self' ${new URL(endpoint.baseUrl).origin}; require-trusted-types-for 'script'; trusted-types lit-html assistant-shell-entities`;
  const files = {
    '/index.html': createPage(endpoint.baseUrl),
    '/app.js': appScript,
    '/SKILL.md': '---\nname: answering\ndescription: Answers.\n---\nAnswer.',
  };
  const site = await startSite('dist', files, { 'content-security-policy': policy });
  const browser = await launchChromium();
  onTestFinished(() =>
    Promise.all([browser, site, imageSite, endpoint].map((resource) => resource.close())),
  );
  const page = await browser.newPage();
  await page.goto(`${site.origin}/index.html`);

  await page.locator('textarea').fill('Tell me');
  await page.keyboard.press('Enter');
  await page.locator('.keyword', { hasText: 'const' }).waitFor();
  await page.locator('math msup').waitFor();
  await page.locator('details[open] .image').waitFor();

  expect(await page.locator('p', { hasText: 'Bold' }).textContent()).toBe(
    `Bold © b map (${imageSite.origin}/p.js)`,
  );
  expect(await page.locator('td').evaluate((td) => getComputedStyle(td).textAlign)).toBe('end');
  expect(await page.evaluate(() => window.violations)).toEqual([]);
  expect(imageSite.getSentFileSizes()).toEqual({});
});
