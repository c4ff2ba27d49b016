import axe from 'axe-core';
import { expect } from 'chai';
import '../../../components/chart/chart.js';

async function renderChart(data, lang = 'en') {
  const chart = document.createElement('arcgis-assistant-chart');
  document.body.append(Object.assign(chart, { lang, block: { type: 'chart', data } }));
  await chart.updateComplete;
  return { chart, queryAll: (selector) => [...chart.shadowRoot.querySelectorAll(selector)] };
}
const createPoints = (...values) => values.map((value, index) => ({ label: `<b>${index}`, value }));
const getText = (node) => node.textContent.trim();

afterEach(() =>
  document.querySelectorAll('arcgis-assistant-chart').forEach((chart) => chart.remove()),
);

it('fits 15 bars in 290 px without scrolling or wrapping a label', async () => {
  const points = Array(15).fill({ label: 'primary_link', value: 12345.67 });
  const { chart, queryAll } = await renderChart({ unit: 'm', points });
  chart.style.width = '290px';
  const [rows] = queryAll('.rows');
  const label = new Range();
  label.selectNodeContents(queryAll('tbody th')[0]);

  expect([rows.scrollWidth, rows.scrollHeight]).to.eql([rows.clientWidth, rows.clientHeight]);
  expect(label.getClientRects()).to.have.length(1);
});

it('aligns bars at zero, and renders a missing value as a dash', async () => {
  const { chart, queryAll } = await renderChart(
    { unit: 'm', points: createPoints(1500, '-500', null) },
    'de',
  );
  const spans = queryAll('rect').map((bar) => ['x', 'width'].map((name) => bar.getAttribute(name)));

  expect(spans.join(' ')).to.equal('25%,75% 0%,25% 25%,0%');
  expect(queryAll('.value').map(getText)).to.eql(['1.500\u00a0m', '-500\u00a0m', '–']);
  expect(queryAll('b')).to.eql([]);
  expect((await axe.run(chart)).violations).to.eql([]);
});

it('breaks a line at a missing value, and provides a summary and a table', async () => {
  const { chart, queryAll } = await renderChart({
    kind: 'line',
    points: createPoints(0, 4, null, 2, 0.001),
  });
  expect(queryAll('path')[0].getAttribute('d').match(/M/g)).to.have.length(2);
  expect(queryAll('[role=img]')[0].ariaLabel).to.contain('Lowest: 0. Highest: 4.');

  const toggled = new Promise((resolve) =>
    queryAll('details')[0].addEventListener('toggle', resolve),
  );
  queryAll('summary')[0].click();
  await toggled;
  await chart.updateComplete;
  expect(queryAll('.value').map(getText)).to.eql(['0', '4', '–', '2', '0.001']);
  expect((await axe.run(chart)).violations).to.eql([]);
});

it('renders a notice for a chart with no values or too many points', async () => {
  for (const data of [undefined, { points: 'x' }, { points: [null, { value: 'many' }] }])
    expect((await renderChart(data)).queryAll('p').map(getText)).to.eql([
      'This chart has no values to show.',
    ]);
  const { queryAll } = await renderChart({ points: createPoints(...Array(5001).fill(1)) });
  expect(getText(queryAll('p')[0])).to.contain('the limit is 5000');
});
