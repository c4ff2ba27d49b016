import booleanPointInPolygon from '@turf/boolean-point-in-polygon';
import { callsTool, says } from 'assistant-shell/testing';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { serveDemo } from '../helpers/demo-harness.js';

const data = (name) =>
  JSON.parse(readFileSync(new URL(`../../demo/data/${name}.geojson`, import.meta.url))).features;
const filterByType = (features, type) =>
  features.filter(({ geometry }) => geometry.type.endsWith(type));
const findContainedAmenities = (polygons, kind) =>
  data('amenities').filter(
    (point) =>
      point.properties.amenity === kind &&
      polygons.some((polygon) => booleanPointInPolygon(point, polygon)),
  );

let demo, app, page, chat;
const getLastRequestText = () => JSON.stringify(demo.endpoint.requests.at(-1).body.messages);

// One page serves all the tests, since a map is slow to start with no GPU.
beforeAll(async () => {
  demo = await serveDemo();
  app = await demo.open();
  ({ page, chat } = app);
});
afterEach(async () => {
  await chat.evaluate(async ({ assistant }) => {
    for (const { id } of assistant.messages.toReversed()) await assistant.undo(id);
    await assistant.clear();
  });
  expect([...app.errors.splice(0), ...demo.endpoint.refusals.splice(0)]).toEqual([]);
});
afterAll(() => demo?.close());

async function runExample(title, ...replies) {
  demo.endpoint.add(...replies);
  await app.clickButton('Examples');
  await app.clickButton(title);
}

it('opens with a map, its credit, and no axe violations', async () => {
  await app.waitForMapIdle();
  const shown = await chat.evaluate(({ referenceElement: map }) => [
    ...new Set(map.queryRenderedFeatures().map(({ layer }) => layer.id)),
  ]);
  expect(shown).toEqual(
    expect.arrayContaining(['river', 'streets-road', 'amenities', 'districts']),
  );
  await page.getByText('OpenStreetMap contributors, ODbL').waitFor();

  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
  const { violations } = await page.evaluate(() => window.axe.run());
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
});

it('shows the loading progress, a failure, and the model name with a caution', async () => {
  const status = page.locator('demo-model-status');
  const waitForStatus = (pattern) => expect.poll(() => status.innerText()).toMatch(pattern);
  demo.setStatus({
    state: 'downloading',
    message: 'Getting it',
    loadedBytes: 5e8,
    totalBytes: 2e9,
  });
  await waitForStatus(/Getting it\s+500 MB of 2.0 GB/);
  demo.setStatus({ state: 'failed', message: 'Set OPENAI_BASE_URL.' });
  await waitForStatus(/Set OPENAI_BASE_URL.\s+The map still works/);
  demo.setStatus({ state: 'ready', message: '', model: 'Tiny', caution: 'It makes mistakes.' });
  await waitForStatus(/Tiny\s+It makes mistakes/);
});

it('answers the main question with an area, a list and words, and Undo clears the map', async () => {
  const args = { kind: 'school', place: 'Hospital Maciel', minutes: 10, mode: 'walk' };
  demo.endpoint.add(callsTool('find_places_within', args), says('Here is what I found.'));
  await app.clickButton('Which schools are within a 10-minute walk of Hospital Maciel?');
  const reply = await app.waitForReply();

  const schools = findContainedAmenities(
    filterByType(await app.getDrawnFeatures(), 'Polygon'),
    'school',
  );
  expect(schools).toHaveLength(1);
  expect(reply.blocks[0].data.features.map(({ geometry }) => geometry)).toEqual(
    schools.map(({ geometry }) => geometry),
  );
  await chat.getByRole('button', { name: /Unnamed school on Maciel/ }).waitFor();
  await chat.getByText('Here is what I found.').first().waitFor();

  await app.clickButton(/^Undo/);
  await expect.poll(app.getDrawnFeatures).toEqual([]);
});

it('service areas: draws three, and the data agent counts what lies inside one', async () => {
  const args = { place: 'Plaza Independencia', minutes: [5, 10, 15], mode: 'walk' };
  await runExample('Service areas', callsTool('draw_service_areas', args), says('Drawn.'));
  const areas = (await app.waitForReply()).shared.resources.filter(
    ({ kind }) => kind === 'polygon',
  );
  const counts = areas.map(
    ({ payload }) =>
      findContainedAmenities([{ type: 'Polygon', coordinates: payload.rings }], 'pharmacy').length,
  );
  expect(counts).toEqual([...new Set(counts)].sort((a, b) => a - b));
  expect(
    findContainedAmenities(filterByType(await app.getDrawnFeatures(), 'Polygon'), 'pharmacy'),
  ).toHaveLength(counts[2]);

  const query = { layerId: 'amenities', where: "amenity = 'pharmacy'", within: areas[1].id };
  demo.endpoint.add(callsTool('queryFeatures', query), says('Counted.'));
  await app.sendMessage('How many pharmacies are inside the 10-minute area?');
  await chat.getByText('Counted.').first().waitFor();
  expect(getLastRequestText()).toContain(`Found ${counts[1]} features`);
});

it('directions: drives with the one-way streets, and a step is highlighted on the map', async () => {
  const args = { from: 'Teatro Solís', to: 'Plaza Zabala', mode: 'drive' };
  await runExample('Directions', callsTool('get_directions', args));
  const { steps } = (await app.waitForReply()).blocks[0].data;

  const vertices = new Set(
    data('streets').flatMap(({ geometry }) => geometry.coordinates.map(String)),
  );
  const [route] = filterByType(await app.getDrawnFeatures(), 'LineString');
  const passed = route.geometry.coordinates.map(String).filter((at) => vertices.has(at));
  const moves = passed.slice(1).map((to, index) => `${passed[index]} ${to}`);
  const oneWays = data('streets')
    .filter(({ properties }) => properties.oneway === 'yes')
    .flatMap(({ geometry: { coordinates: line } }) =>
      line.slice(1).map((to, index) => [line[index], to]),
    );
  expect(oneWays.filter(([from, to]) => moves.includes(`${from} ${to}`)).length).toBeGreaterThan(3);
  expect(oneWays.filter(([from, to]) => moves.includes(`${to} ${from}`))).toEqual([]);

  await page.locator('demo-directions-list').getByRole('button').nth(1).click();
  const lines = async () =>
    filterByType(await app.getDrawnFeatures(), 'LineString').map(
      ({ geometry }) => geometry.coordinates,
    );
  await expect.poll(lines).toContainEqual(steps[1].path);
  await app.clickButton(/^Undo/);
  await expect.poll(app.getDrawnFeatures).toEqual([]);
});

it('directions: another route removes the highlight of the selected step', async () => {
  const args = { from: 'Teatro Solís', to: 'Plaza Zabala', mode: 'drive' };
  await runExample('Directions', callsTool('get_directions', args));
  const step = page.locator('demo-directions-list').getByRole('button').nth(1);
  const countLines = async () => filterByType(await app.getDrawnFeatures(), 'LineString').length;
  await app.waitForReply();
  const routeLineCount = await countLines();
  await step.click();
  await expect.poll(countLines).toBe(routeLineCount + 1);

  await runExample('Directions', callsTool('get_directions', { ...args, mode: 'walk' }));
  await expect.poll(() => step.getAttribute('aria-pressed')).toBe('false');
  await page.mouse.move(0, 0);
  await expect.poll(countLines).toBe(routeLineCount);
});

it('maintenance: after "None of these", the form reopens with the edits', async () => {
  const draft = {
    description: 'A light is out.',
    place: 'Plaza Zabala',
    category: 'lighting',
    priority: 'low',
  };
  await runExample('Maintenance report', callsTool('file_report', draft), says('Not filed.'));
  const form = page.getByRole('form', { name: 'Maintenance report' });
  await form.getByLabel('What is wrong').fill('Two lights are out.');
  await form.getByLabel('Where').fill('Plaza');
  await app.clickButton('Submit report');
  await page.getByLabel('None of these').check();
  await app.clickButton('Submit');

  expect(await form.getByLabel('What is wrong').inputValue()).toBe('Two lights are out.');
  await app.clickButton('Discard');
  await app.waitForReply();
  expect(await app.getDrawnFeatures()).toEqual([]);
});

it('maintenance: the edited report is filed, and the model is told of the change', async () => {
  const draft = {
    description: 'A light is out.',
    place: 'Plaza Zabala',
    category: 'lighting',
    priority: 'low',
  };
  await runExample('Maintenance report', callsTool('file_report', draft), says('Filed.'));
  const form = page.getByRole('form', { name: 'Maintenance report' });
  expect(await form.getByLabel('What is wrong').inputValue()).toBe('A light is out.');
  expect(await app.getDrawnFeatures()).toEqual([]);

  const where = form.getByLabel('Where');
  await where.fill('Eiffel Tower');
  await app.clickButton('Submit report');
  expect(await where.evaluate((input) => input.validationMessage)).toContain('No place called');

  await where.fill('Teatro Solis');
  await form.getByLabel('Priority').selectOption('urgent');
  await app.clickButton('Submit report');
  await app.waitForReply();

  const theatre = data('amenities').find(({ properties }) => properties.name === 'Teatro Solís');
  expect((await app.getDrawnFeatures()).map(({ geometry }) => geometry)).toEqual([
    theatre.geometry,
  ]);
  expect(getLastRequestText()).toMatch(/The user changed.*Teatro Solis.*urgent/);
  expect(await form.count()).toBe(0);
});

async function exportMap(title, format) {
  await runExample('Map export', callsTool('export_map', { title: 'Map', format }));
  await chat.getByLabel('Title').fill(title);
  await app.clickButton('Submit');
  await chat.getByText(`Download the map as a ${format} file?`).first().waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), app.clickButton('Approve')]);
  await app.waitForReply();
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

it('export: a PNG contains the title, the map, a scale bar and the credit', async () => {
  const { name, bytes } = await exportMap('Карта Монтевидео', 'PNG');
  expect([name, bytes.toString('latin1', 1, 4)]).toEqual(['Карта-Монтевидео.png', 'PNG']);

  const pixels = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(
      new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]),
    );
    const { width, height } = image;
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(image, 0, 0);
    const count = (test, ...rect) =>
      context
        .getImageData(...rect)
        .data.filter((red, at, all) => at % 4 === 0 && test(red, all[at + 2])).length;
    const isDark = (red) => red < 100;
    return {
      title: count(isDark, 0, 0, width, 170),
      water: count((red, blue) => blue - red > 40, 0, 200, width, height - 350),
      scaleBar: count(isDark, 0, height - 90, width / 2, 90),
      credit: count(isDark, width / 2, height - 90, width / 2, 90),
    };
  }, bytes.toString('base64'));
  for (const count of Object.values(pixels)) expect(count).toBeGreaterThan(500);
});

it('export: a PDF contains the image and a title in Japanese', async () => {
  const title = 'モンテビデオの地図';
  const { name, bytes } = await exportMap(title, 'PDF');
  expect(name).toBe(`${title}.pdf`);
  expect(bytes.toString('latin1')).toMatch(/^%PDF-[^]*\/Subtype \/Image[^]*\/Width 2105[^]*%%EOF/);
  expect(bytes.includes(Buffer.from(`\ufeff${title}`, 'utf16le').swap16())).toBe(true);
});

it('a skill edited in the page is live at once, and the inspector shows the turn', async () => {
  await app.clickButton('Skills & inspector');
  const file = page.getByLabel('Skill file');
  const text = await file.inputValue();
  await file.fill('No front matter');
  await expect.poll(() => page.locator('#skill-state').innerText()).toContain('SKILL.md');

  await file.fill(`${text.replace('trigger: [', 'trigger: [stroll, ')}Answer in rhyme.`);
  await page.getByText('Your version is live.').waitFor();
  demo.endpoint.add(says('A rhyme in time.'));
  await page.getByLabel('Request to try').fill('Fancy a stroll');
  await app.clickButton('Try it');
  expect((await app.waitForReply()).route.reason).toBe('trigger');
  expect(getLastRequestText()).toContain('Answer in rhyme.');
  await page.locator('#workbench').getByText('Fancy a stroll').first().waitFor();
});

it('the skill editor selects each of two skills with one name', async () => {
  await chat.evaluate((element) => {
    const [first, second] = [...element.querySelectorAll('arcgis-assistant-agent')];
    first.agent.registry.register({ name: 'twin', description: 'First copy.' });
    second.agent.registry.register({ name: 'twin', description: 'Second copy.' });
  });
  if (await page.locator('#workbench').isHidden()) await app.clickButton('Skills & inspector');
  const options = page.locator('demo-skill-editor option', { hasText: 'twin' });
  for (const [index, description] of ['First copy.', 'Second copy.'].entries()) {
    await page
      .locator('demo-skill-editor select')
      .selectOption(await options.nth(index).getAttribute('value'));
    await expect.poll(() => page.getByLabel('Skill file').inputValue()).toContain(description);
  }
});

it('a report that waits for review is still there after a reload, and is filed once', async () => {
  const draft = {
    description: 'A hole.',
    place: 'Plaza Zabala',
    category: 'pavement',
    priority: 'low',
  };
  await runExample('Maintenance report', callsTool('file_report', draft), says('Filed.'));
  await page.getByLabel('What is wrong').waitFor();
  await chat.evaluate(async ({ assistant }) => (await assistant.archive()).commit());
  await page.reload();
  await chat.waitFor();
  expect(await page.getByLabel('What is wrong').inputValue()).toBe('A hole.');
  await app.clickButton('Submit report');
  expect((await app.waitForReply()).content).toBe('Filed.');
  expect(await app.getDrawnFeatures()).toHaveLength(1);
});
