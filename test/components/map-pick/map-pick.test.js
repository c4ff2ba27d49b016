import { askPerson, createMemoryMap, FunctionTool, SkillAgent } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { town } from '../../helpers/town.js';
import { expectAccessible, mountAssistant } from '../../helpers/element-harness.js';

async function mountMapPick(pickOptions, settings) {
  const answers = [];
  const pick = new FunctionTool({
    name: 'pick',
    description: 'Asks for a place.',
    inputSchema: { type: 'object' },
    execute: async (metadata, config) =>
      answers.push(await askPerson({ kind: 'mapPick', message: 'Where?', metadata }, config)),
  });
  const skill = '---\nname: any\ndescription: Any.\nallowed-tools: pick\n---\nCall it.';
  const agent = new SkillAgent({
    id: 'maps',
    name: 'Maps',
    description: 'Maps.',
    skillLoaders: [() => skill],
    tools: [pick],
  });
  const map = await createMemoryMap(town);
  const chat = await mountAssistant({
    agents: [agent],
    replies: [callsTool('pick', pickOptions), says('Done.')],
    referenceElement: map,
    ...settings,
  });
  await chat.sendMessage('Do it');
  const submitSearch = async (text) => {
    const field = await chat.waitForElement('#search');
    await chat.typeText(text, field);
    chat.pressKey('Enter', field);
  };
  return { chat, map, answers, submitSearch };
}

describe('picking on the map by keyboard', () => {
  it('accepts coordinates, and removes its highlight afterwards', async () => {
    const { chat, map, answers, submitSearch } = await mountMapPick({ pick: 'point' });
    await submitSearch('10.5, -3');
    await chat.waitForText('Picked: longitude 10.50000');
    await chat.clickButton('Use this');
    await chat.waitUntilIdle();
    expect(answers).to.deep.equal([{ longitude: 10.5, latitude: -3 }]);
    expect(map.drawings.size).to.equal(0);
  });

  it('omits the fields that the layers setting hides', async () => {
    const layers = { places: { fields: { seats: { hidden: true } } } };
    const { chat, answers, submitSearch } = await mountMapPick({ pick: 'feature' }, { layers });
    await submitSearch('Far Inn');
    await chat.waitForText('Picked: Far Inn');
    await chat.clickButton('Use this');
    await chat.waitUntilIdle();
    expect(answers[0].feature.properties).to.deep.equal({ name: 'Far Inn', kind: 'inn' });
  });

  it('lists each feature that matches a name, and reports no match', async () => {
    const { chat, answers, submitSearch } = await mountMapPick({
      pick: 'feature',
      layerId: 'places',
    });
    await submitSearch('Ring');
    await chat.waitForText('Nothing was found.');
    await submitSearch('cafe');
    await chat.waitForText('Picked: Island Café');
    await expectAccessible(chat.element);
    chat.queryAll('[type=radio]')[1].click();
    await chat.clickButton('Use this');
    await chat.waitUntilIdle();
    expect(answers[0].feature.properties.name).to.equal('West Café');
  });
});
