import { parseSkill } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { captureDownload } from '../../helpers/download.js';
import { createMapAgent } from '../../helpers/map-app.js';
import {
  queryAllDeep,
  expectAccessible,
  getFocusedElement,
  mountAssistant,
  getVisibleText,
} from '../../helpers/element-harness.js';

describe('a skill proposal', () => {
  async function mountProposal() {
    const places = ['Oslo', 'Lima', 'Quito', 'Rome', 'Hanoi'];
    const replies = places.flatMap((place) => [
      callsTool('list_layers'),
      callsTool('zoom_to', { place }),
      callsTool('query_layer', { layer: 'parks' }),
      says('Three parks.'),
    ]);
    const { agent, executedTools } = createMapAgent();
    const chat = await mountAssistant({ agents: [agent], replies });
    for (const place of places) await chat.element.submitMessage(`Parks in ${place}`);
    await chat.waitForText('You have done these 3 steps 5 times. Save them as a skill called');
    const card = await chat.waitForElement('arcgis-assistant-skill-proposal');
    return { chat, executedTools, card, name: queryAllDeep(card, 'input')[0] };
  }

  it('is reviewed, renamed, saved and downloaded, and then replays with no model', async () => {
    const { chat, executedTools, card, name } = await mountProposal();
    await chat.waitForText('layer parks Asks each time for: place');
    await chat.typeText('maps', name);
    await chat.clickButton('Save skill');
    await chat.waitForText('That name is already in use.');
    await expectAccessible(card);

    await chat.typeText('city', name);
    chat.pressKey('Enter', name, { keyCode: 229 });
    await chat.typeText('city parks', name);
    chat.pressKey('Enter', name);
    await chat.waitForText('Saved. Type /city-parks to run it.');
    expect(getVisibleText(getFocusedElement())).to.match(/^Saved/);
    const file = await captureDownload(() => chat.clickButton('Download'));
    const skill = await parseSkill(await file.text(), { path: file.name });
    expect([file.name, skill.steps.length]).to.deep.equal(['city-parks.json', 3]);

    await chat.element.submitMessage('/city-parks Accra');
    expect(executedTools.slice(-2)).to.deep.equal(['zoom_to Accra', 'query_layer parks']);
    chat.model.assertScriptFinished();

    await chat.clickButton('Delete skill');
    await chat.waitForText('Skill deleted.');
    const commands = await chat.assistant.commands();
    expect(commands.map(({ text }) => text)).not.to.include('/city-parks');
  });

  it('shows its source request and the omitted tools', async () => {
    const fail = () => Promise.reject(new Error('Offline.'));
    const { agent } = createMapAgent({ execute: { list_layers: fail } });
    const replies = [
      callsTool('list_layers'),
      callsTool('zoom_to', { place: 'Oslo' }),
      says('Ok.'),
    ];
    const chat = await mountAssistant({ agents: [agent], replies });
    await chat.element.submitMessage('Show Oslo');
    await chat.element.submitMessage('/skillify');
    await chat.waitForText(
      'From the request “Show Oslo” These failed and are left out: list_layers',
    );
  });

  it('saves nothing when dismissed', async () => {
    const { chat } = await mountProposal();
    const before = await chat.assistant.commands();
    await chat.clickButton('Dismiss');
    await chat.waitForText('Not saved as a skill.');
    expect(await chat.assistant.commands()).to.deep.equal(before);
  });
});
