import { says } from 'assistant-shell/testing';
import { expect } from 'chai';
import '../../../components/observation-panel/observation-panel.js';
import { createMapAgent } from '../../helpers/map-app.js';
import {
  queryAllDeep,
  mountAssistant,
  mountContainer,
  waitUntil,
} from '../../helpers/element-harness.js';

for (const width of [320, 1280]) {
  it(`gives each section of a Model row the full width at ${width} px`, async () => {
    const chat = await mountAssistant({
      runtimeEventsEnabled: true,
      agents: [createMapAgent().agent],
      replies: [says('There.')],
    });
    await chat.element.submitMessage('Go to Oslo');
    const panel = document.createElement('arcgis-assistant-observation-panel');
    mountContainer({ width: `${width}px` }).append(
      Object.assign(panel, { referenceElement: chat.element }),
    );
    (await waitUntil(() => queryAllDeep(panel, '.model summary')[0])).click();
    const details = await waitUntil(() => queryAllDeep(panel, '.details')[0]);
    // A scripted model has no URL, so the note that an endpoint's request starts with is added here.
    const textContent = `POST https://example.org/${'v1/'.repeat(80)}`;
    details.prepend(Object.assign(document.createElement('p'), { className: 'note', textContent }));

    expect(details.children.length).to.be.above(3);
    for (const { offsetWidth } of details.children) expect(offsetWidth).to.be.above(width - 100);
  });
}
