import { expect } from 'chai';
import '../../../components/message-read-aloud/message-read-aloud.js';
import { mountElement, waitUntil } from '../../helpers/element-harness.js';

const getButton = (element) => element.shadowRoot.querySelector('button');

describe('arcgis-assistant-message-read-aloud', () => {
  it('reads a reply without its Markdown syntax, once enabled', async function () {
    if (!window.speechSynthesis) this.skip();
    const spokenTexts = [];
    speechSynthesis.speak = ({ text }) => spokenTexts.push(text);
    try {
      const message = { id: 'a', role: 'assistant', content: 'In **Oslo**.' };
      const element = await mountElement('arcgis-assistant-message-read-aloud', { message });
      expect(getButton(element)).to.equal(null);
      element.readAloudEnabled = true;
      (await waitUntil(() => getButton(element))).click();
      expect(spokenTexts).to.deep.equal(['In Oslo.']);
    } finally {
      delete speechSynthesis.speak;
    }
  });
});
