import { expect } from 'chai';
import '../../../components/speech-input/speech-input.js';
import {
  expectAccessible,
  mountElement,
  getVisibleText,
  waitUntil,
} from '../../helpers/element-harness.js';

const getButton = (element) => element.shadowRoot.querySelector('button');

describe('arcgis-assistant-speech-input', () => {
  const { SpeechRecognition } = window;
  const startedRecognitions = [];
  beforeEach(() => {
    window.SpeechRecognition = class {
      start = () => startedRecognitions.push(this);
      stop = () => this.onend();
      abort = () => (this.isAborted = true);
    };
  });
  afterEach(() => (window.SpeechRecognition = SpeechRecognition));

  it('reports the start, each transcript and the end of dictation', async () => {
    const element = await mountElement('arcgis-assistant-speech-input');
    const receivedEvents = [];
    for (const name of ['Start', 'DraftChange', 'Stop'])
      element.addEventListener(`arcgisVoiceInput${name}`, ({ detail }) =>
        receivedEvents.push(detail?.value ?? name),
      );
    await expectAccessible(element);
    getButton(element).click();
    startedRecognitions
      .at(-1)
      .onresult({ results: [[{ transcript: 'New' }], [{ transcript: ' York' }]] });
    getButton(element).click();
    expect(receivedEvents).to.deep.equal(['Start', 'New York', 'Stop']);
  });

  it('shows that the microphone is blocked, and releases it when removed', async () => {
    const element = await mountElement('arcgis-assistant-speech-input');
    getButton(element).click();
    startedRecognitions.at(-1).onerror({ error: 'not-allowed' });
    await waitUntil(() => getVisibleText(element).includes('blocked'));
    element.remove();
    expect(startedRecognitions.at(-1).isAborted).to.equal(true);
  });
});
