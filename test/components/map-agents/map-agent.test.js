import { expect } from 'chai';
import { mountAssistant, mountContainer } from '../../helpers/element-harness.js';

it('a map agent resolves reference-element in the enclosing shadow root', async () => {
  const parent = mountContainer().attachShadow({ mode: 'open' });
  const map = parent.appendChild(Object.assign(document.createElement('div'), { id: 'inset' }));
  const chat = await mountAssistant({ parent });
  chat.element.innerHTML =
    '<arcgis-assistant-help-agent reference-element="inset"></arcgis-assistant-help-agent>';
  expect(chat.assistant.referenceElementOf(chat.assistant.agents[0].id)).to.equal(map);
});
