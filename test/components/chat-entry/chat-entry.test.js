import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { createMapAgent, createSkillLoader } from '../../helpers/map-app.js';
import {
  expectAccessible,
  createStreamedReply,
  mountAssistant,
  waitForFrame,
  waitUntil,
} from '../../helpers/element-harness.js';

async function mountEntry(options = {}, agentOptions) {
  const chat = await mountAssistant({ agents: [createMapAgent(agentOptions).agent], ...options });
  const entry = await chat.waitForElement('arcgis-assistant-chat-entry');
  // Adding no files loads the lazy features.
  await entry.addFiles([]);
  await entry.updateComplete;
  return { chat, entry, field: chat.getInput() };
}

function createDataTransfer(files, texts = {}) {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  for (const [type, text] of Object.entries(texts)) transfer.setData(type, text);
  return transfer;
}

/** Firefox ignores `clipboardData` in the constructor's options. */
const createPasteEvent = (clipboardData) =>
  Object.defineProperty(new ClipboardEvent('paste', eventInit), 'clipboardData', {
    value: clipboardData,
  });

async function createPngFile(name, type = 'image/png') {
  const canvas = new OffscreenCanvas(8, 8);
  canvas.getContext('2d').fillRect(0, 0, 8, 8);
  return new File([await canvas.convertToBlob()], name, { type });
}

const eventInit = { bubbles: true, composed: true, cancelable: true };

describe('<arcgis-assistant-chat-entry>', () => {
  it('sends on Enter and empties, but not on Shift+Enter or when blank', async () => {
    const { chat, field } = await mountEntry({ replies: [says('Hello')] });
    await chat.sendMessage('  ');
    await chat.typeText('Hi');
    expect(chat.pressKey('Enter', field, { shiftKey: true })).to.be.true;
    expect(chat.getEventDetails('arcgisSubmit')).to.be.empty;
    chat.pressKey('Enter', field);
    await chat.waitForText('Hello');
    expect(chat.getEventDetails('arcgisSubmit')).to.deep.equal(['Hi']);
    expect(field.value).to.equal('');
  });

  it('sends nothing on Enter during IME composition', async () => {
    const { chat, field } = await mountEntry({ replies: [says('はい')] });
    await chat.typeText('とうきょう');
    chat.pressKey('Enter', field, { isComposing: true });
    chat.pressKey('Enter', field, { keyCode: 229 });
    expect(chat.getEventDetails('arcgisSubmit')).to.be.empty;
    chat.pressKey('Enter', field);
    expect(chat.getEventDetails('arcgisSubmit')).to.deep.equal(['とうきょう']);
    await chat.waitForText('はい');
  });

  it('keeps the text and the files when sending is cancelled', async () => {
    const { chat, entry, field } = await mountEntry();
    chat.element.addEventListener('arcgisSubmit', (event) => event.preventDefault());
    await entry.addFiles([new File(['a'], 'a.txt')]);
    await chat.sendMessage('Hi');
    expect([field.value, entry.attachments.length]).to.deep.equal(['Hi', 1]);
  });

  it('grows with its text up to a limit, and shrinks again', async () => {
    const { entry, field } = await mountEntry();
    const measureHeight = async (lineCount) => {
      entry.inputValue = Array(lineCount).fill('line').join('\n');
      await entry.updateComplete;
      return field.offsetHeight;
    };
    const [oneLineHeight, threeLineHeight] = [await measureHeight(1), await measureHeight(3)];
    expect(threeLineHeight).to.be.closeTo(3 * oneLineHeight, 3);
    expect(await measureHeight(50)).to.equal(await measureHeight(100));
    expect(await measureHeight(1)).to.equal(oneLineHeight);
  });

  it('stops on Escape and on Stop, but not on the second click of a double click on Send', async () => {
    const { chat, field } = await mountEntry({
      replies: [createStreamedReply(), createStreamedReply()],
    });
    await chat.sendMessage('One');
    await waitUntil(() => chat.model.requests.length === 1);
    const stop = await waitUntil(() => chat.getButtons('Stop')[0]);
    stop.dispatchEvent(new MouseEvent('click', { ...eventInit, detail: 2 }));
    expect(chat.assistant.busy).to.be.true;
    await chat.clickButton('Stop');
    expect(chat.assistant.busy).to.be.false;
    await chat.sendMessage('Two');
    await waitUntil(() => chat.model.requests.length === 2);
    await waitUntil(() => chat.getButtons('Stop')[0]);
    chat.pressKey('Escape', field);
    expect(chat.getEventDetails('arcgisCancel')).to.have.length(2);
  });

  it('recalls earlier messages with the arrows, and never over typed text', async () => {
    const { chat, field } = await mountEntry({ replies: [says('1'), says('2')] });
    for (const text of ['first', 'second']) await chat.element.submitMessage(text);
    const getValueAfterKey = (key) => {
      chat.pressKey(key, field);
      return field.value;
    };
    const recalledValues = ['ArrowUp', 'ArrowUp', 'ArrowUp', 'ArrowDown', 'ArrowDown'].map(
      getValueAfterKey,
    );
    expect(recalledValues).to.deep.equal(['second', 'first', 'first', 'second', '']);
    await chat.typeText('my draft');
    expect(getValueAfterKey('ArrowUp')).to.equal('my draft');
  });

  it('stores a draft only under persist, and shows it to no other key', async () => {
    sessionStorage.clear();
    const plain = await mountEntry();
    await plain.chat.typeText('private');
    await waitForFrame();
    expect(sessionStorage.length + localStorage.length).to.equal(0);

    const first = await mountEntry({ persist: 'draft-a' });
    await first.chat.typeText('half a thought');
    await waitForFrame();
    first.chat.container.remove();
    const { chat, field } = await mountEntry({ persist: 'draft-a' });
    expect(field.value).to.equal('half a thought');
    chat.element.persist = 'draft-b';
    await waitUntil(() => field.value === '');
    chat.element.persist = 'draft-a';
    await waitUntil(() => field.value === 'half a thought');
  });

  it('completes skills after / and agents after @, by keyboard', async () => {
    const skillLoaders = ['measure', 'export-map', 'map-tour'].map((name) =>
      createSkillLoader(name),
    );
    const { chat, entry, field } = await mountEntry({}, { skillLoaders });
    const getOptions = () =>
      chat.queryAll('[role=option] b').map(({ textContent }) => textContent.trim());
    await chat.typeText('/MAP');
    await waitUntil(() => getOptions().length);
    expect(getOptions()).to.deep.equal(['/map-tour', '/export-map']);
    chat.pressKey('ArrowDown', field);
    await entry.updateComplete;
    const active = entry.shadowRoot.getElementById(field.getAttribute('aria-activedescendant'));
    expect(active.textContent).to.include('Does export-map.');
    await expectAccessible(entry);
    chat.pressKey('Enter', field);
    expect(field.value).to.equal('/export-map ');
    expect(chat.getEventDetails('arcgisSubmit')).to.be.empty;

    await chat.typeText('@');
    await waitUntil(() => getOptions()[0] === '@maps');
    chat.pressKey('Escape', field);
    await waitUntil(() => !getOptions().length);
    expect(chat.pressKey('Tab', field)).to.be.true;
  });

  it('attaches files by paste and drop, and gives the model no coordinates of a GeoJSON file', async () => {
    const replies = [callsTool('listSharedResources'), says('Seen')];
    const { chat, entry, field } = await mountEntry({ replies });
    const point = new File(['{"type":"Point","coordinates":[10.7512,59.9]}'], 'site.geojson');
    const clipboardData = createDataTransfer([await createPngFile('photo.jpg', 'image/jpeg')]);
    field.dispatchEvent(createPasteEvent(clipboardData));
    const dataTransfer = createDataTransfer([point, new File(['tree,oak'], 'trees.csv')]);
    const panel = await chat.waitForElement('[part=panel]');
    panel.dispatchEvent(new DragEvent('drop', { ...eventInit, dataTransfer }));
    // Sent while the files are still being read.
    await chat.sendMessage('What are these?');
    await chat.waitForText('Seen');

    const sent = JSON.stringify(chat.model.requests.at(-1));
    expect(sent).to.include('data:image/png;base64').and.include('tree,oak');
    expect(sent).to.include('site.geojson').and.not.include('10.7512');
    const [{ kind, payload }] = chat.assistant.conversation.sharedResources;
    expect([kind, payload.x, payload.y]).to.deep.equal(['point', 10.7512, 59.9]);
    expect(entry.attachments).to.be.empty;
  });

  it('discards queued files when the session ends', async () => {
    const { chat, entry } = await mountEntry();
    const results = ['a.txt', 'b.txt'].map((name) => entry.addFiles([new File(['Notes'], name)]));
    await chat.element.clearChatHistory();
    expect(await Promise.all(results)).to.deep.equal([false, false]);
    expect(entry.attachments).to.be.empty;
  });

  it('pastes cells from a spreadsheet as text, not as an image', async () => {
    const { field } = await mountEntry();
    const texts = { 'text/plain': 'a\tb', 'text/html': '<table>' };
    const clipboardData = createDataTransfer([await createPngFile('image.png')], texts);
    const paste = createPasteEvent(clipboardData);
    expect(field.dispatchEvent(paste)).to.be.true;
  });

  it('shows why a file is rejected, keeps the valid files, and lets the user remove them', async () => {
    const { chat, entry } = await mountEntry();
    const png = await createPngFile('good.png');
    const areAllAttached = await entry.addFiles([
      new File([png.slice(0, 20)], 'cut.png'),
      png,
      new File([png, new Uint8Array(50_000_000)], 'huge.png'),
      new File(['x'.repeat(150_000)], 'a.txt'),
      new File(['x'.repeat(150_000)], 'b.txt'),
    ]);
    expect(areAllAttached).to.be.false;
    await chat.waitForText('cut.png is not a PNG, JPEG, WebP or GIF image that can be opened.');
    await chat.waitForText('huge.png is too big. The limit is 50 MB.');
    await chat.waitForText('b.txt is too long.');
    await expectAccessible(entry);
    await chat.clickButton('Remove a.txt');
    expect(entry.attachments.map(({ name }) => name)).to.deep.equal(['good.png']);
  });

  it('attaches a screenshot of the map, and offers that only when there is a map', async () => {
    const name = 'Attach a picture of the map';
    const { chat, entry } = await mountEntry();
    expect(chat.getButtons(name)).to.be.empty;
    const canvas = Object.assign(document.createElement('canvas'), { width: 4000, height: 2000 });
    const view = () => ({ center: [0, 0], zoom: 1 });
    const screenshot = async () => canvas;
    chat.element.referenceElement = { view, goTo() {}, layers: () => [], draw() {}, screenshot };
    await chat.clickButton(name);
    const { dataUrl } = await waitUntil(() => entry.attachments[0]);
    const image = await createImageBitmap(await (await fetch(dataUrl)).blob());
    expect([image.width, image.height]).to.deep.equal([1568, 784]);
  });

  it('dictates after the typed text, ends when the user types, and reports a blocked microphone', async () => {
    const recognitions = [];
    const { SpeechRecognition } = window;
    window.SpeechRecognition = class {
      start = () => recognitions.push(this);
      abort = () => (this.aborted = true);
    };
    try {
      const { chat, field } = await mountEntry({ voiceInputEnabled: true });
      await chat.typeText('Zoom to');
      await chat.clickButton('Dictate');
      const first = await waitUntil(() => recognitions[0]);
      first.onresult({ results: [[{ transcript: 'New' }]] });
      first.onresult({ results: [[{ transcript: 'New' }], [{ transcript: ' York' }]] });
      await waitUntil(() => field.value === 'Zoom to New York');
      await chat.typeText('Zoom to York');
      await waitUntil(() => first.aborted);

      await chat.clickButton('Dictate');
      (await waitUntil(() => recognitions[1])).onerror({ error: 'not-allowed' });
      await chat.waitForText('The microphone is blocked.');
    } finally {
      window.SpeechRecognition = SpeechRecognition;
    }
  });
});
