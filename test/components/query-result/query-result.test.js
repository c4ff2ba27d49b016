import { createMemoryMap, SkillAgent } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import {
  expectAccessible,
  getVisibleText,
  mountAssistant,
  queryAllDeep,
  waitUntil,
} from '../../helpers/element-harness.js';
import { collection, point } from '../../helpers/town.js';

const trees = collection(
  Array.from({ length: 23 }, (_, index) =>
    point(10 + index / 100, 50, {
      name: index ? `Tree ${index}` : '<img src=x>',
      height: index === 1 ? null : (index * 7) % 23,
      planted: `2024-0${1 + (index % 3)}-01`,
    }),
  ),
);

async function mountResult(args, properties) {
  const map = await createMemoryMap({ trees });
  const agent = new SkillAgent({
    name: 'Maps',
    skillLoaders: [() => '---\nname: sql\ndescription: SQL.\nallowed-tools: runSql\n---\nQuery.'],
  });
  const chat = await mountAssistant({
    agents: [agent],
    replies: [callsTool('runSql', args), says('Done.')],
    referenceElement: map,
    layers: { trees: { fields: { height: { alias: 'Tree height', unit: 'm' } } } },
    ...properties,
  });
  await chat.element.submitMessage('Query');
  const frame = await chat.waitForElement('[part=query-result]');
  const getColumn = (index) =>
    queryAllDeep(frame, 'tbody tr').map((row) => getVisibleText(row.cells[index]));
  return { chat, map, frame, getColumn };
}

describe('a query result', () => {
  it('shows a number with its unit, and the SQL only after a click', async () => {
    const sql = 'SELECT max(height), count(DISTINCT planted) FROM trees';
    const { chat, frame } = await mountResult({ sql });
    expect(getVisibleText(frame)).to.equal('trees Maximum (height) 22 m Count (planted) 3 SQL');
    await chat.clickButton('SQL');
    await chat.waitForText(sql);
    await expectAccessible(chat.element);
  });

  it('pages and sorts all rows, with missing values last, and keeps text as text', async () => {
    const { chat, frame, getColumn } = await mountResult({
      sql: 'SELECT name, height FROM trees',
      title: 'Heights',
    });
    expect(getVisibleText(frame)).to.match(
      /^Heights 23 rows Name Tree height \(m\) <img src=x> 0 /,
    );

    await chat.clickButton(/^Tree height/);
    await chat.clickButton(/^Tree height/);
    await waitUntil(() => frame.querySelector('[aria-sort=descending]'));
    expect(getColumn(1).slice(0, 3)).to.deep.equal(['22', '21', '20']);
    await chat.clickButton('Next page');
    await chat.clickButton('Next page');
    await chat.waitForText('21–23 of 23');
    expect(getColumn(1)).to.deep.equal(['1', '0', '–']);
    await expectAccessible(chat.element);
  });

  it('highlights a selected row on the map and moves there', async () => {
    const { chat, map } = await mountResult({ sql: 'SELECT name, geom FROM trees LIMIT 3' });
    const button = await chat.clickButton('Show on the map');
    await waitUntil(
      () => Math.abs(map.view().center[0] - 10.02) < 1e-6,
      'the view on the third tree',
    );
    expect(button.getAttribute('aria-pressed')).to.equal('true');
    expect([...map.drawings].at(-1).geometry).to.deep.equal(trees.features[2].geometry);
    await expectAccessible(chat.element);
  });

  it('renders a series of dates as a line chart', async () => {
    const { frame } = await mountResult({
      sql: 'SELECT planted, count(*) FROM trees GROUP BY 1 ORDER BY 1',
    });
    const chart = await waitUntil(() => queryAllDeep(frame, '[role=img]')[0]);
    expect(chart.getAttribute('aria-label')).to.match(/2024-01-01.*2024-03-01/);
  });

  it("says that nothing matches, in the element's language", async () => {
    const { chat } = await mountResult(
      { sql: 'SELECT name FROM trees WHERE height > 99' },
      { lang: 'de' },
    );
    await chat.waitForText('Keine Treffer.');
  });
});
