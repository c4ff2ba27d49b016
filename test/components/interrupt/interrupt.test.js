import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { getHumanInTheLoopPayload } from 'assistant-shell';
import { createMapAgent } from '../../helpers/map-app.js';
import '../../../components/interrupt/interrupt.js';
import {
  queryAllDeep,
  expectAccessible,
  getFocusedElement,
  mountAssistant,
  mountContainer,
  getVisibleText,
  waitUntil,
} from '../../helpers/element-harness.js';

const callDeleteLayer = (layer, extraArgs) => callsTool('delete_layer', { layer, ...extraArgs });

async function mountInterrupt(
  request,
  { calls = callDeleteLayer('roads'), before, finishes = true } = {},
) {
  const answers = [];
  const { agent, executedTools } = createMapAgent({
    interrupt: () => request,
    execute: { delete_layer: (_, config) => answers.push(getHumanInTheLoopPayload(config)) },
  });
  const chat = await mountAssistant({
    agents: [agent],
    replies: [calls, ...(finishes ? [says('Finished')] : [])],
  });
  void chat.element.submitMessage('Remove it');
  await before?.(chat);
  const card = await chat.waitForElement('[part=interrupt-card]');
  return { chat, card, executedTools, answers };
}

describe('<arcgis-assistant-interrupt>', () => {
  it('shows the restart confirmation from its label', async () => {
    const request = { id: 'confirm-restart', message: 'English only' };
    const before = ({ element }) => (element.labels = { promptConfirmRestart: 'Neu starten?' });
    const { card } = await mountInterrupt(request, { before, finishes: false });
    await waitUntil(() => getVisibleText(card).includes('Neu starten?'));
    expect(getVisibleText(card)).not.to.include('English only');
  });

  it('shows the tool and every argument as text, with hidden characters revealed', async () => {
    const extraArgs = {
      where: { all: true },
      note: '<b>x</b>',
      count: '12',
      file: 'a\u202etxt.exe',
    };
    const { chat, card } = await mountInterrupt(
      { message: 'Delete **it**?' },
      { calls: callDeleteLayer('', extraArgs), finishes: false },
    );
    expect(getVisibleText(card)).to.include(
      'delete_layer layer "" where {"all":true} note <b>x</b> count "12" file a\\u{202e}txt.exe',
    );
    expect((await chat.waitForElement('strong')).textContent).to.equal('it');
    expect(getFocusedElement()).to.equal(card);
    await expectAccessible(card.getRootNode().host);
  });

  it('ignores the second click of a double click on the next interrupt', async () => {
    const { chat, executedTools } = await mountInterrupt(
      {},
      { calls: [...callDeleteLayer('roads'), ...callDeleteLayer('rivers')] },
    );
    await chat.clickButton('Approve');
    await waitUntil(() =>
      chat.queryAll('[part=interrupt-call]')[0]?.textContent.includes('rivers'),
    );
    const init = { bubbles: true, composed: true, cancelable: true, detail: 2 };
    for (const type of ['mousedown', 'click'])
      expect(chat.getButtons('Approve')[0].dispatchEvent(new MouseEvent(type, init))).to.be.false;
    await chat.clickButton('Decline');
    await chat.waitForText('Finished');
    expect(executedTools).to.deep.equal(['delete_layer roads']);
  });

  it('does not move focus while the user is typing', async () => {
    const { chat } = await mountInterrupt(
      {},
      { before: (chat) => chat.typeText('and then'), finishes: false },
    );
    expect(getFocusedElement()).to.equal(chat.getInput());
  });

  it('enables Submit after a selection, and submits one option', async () => {
    const { chat, answers } = await mountInterrupt({
      kind: 'singleSelection',
      metadata: ['Now', 'Later'],
    });
    expect(chat.getButtons('Submit')[0].disabled).to.be.true;
    for (const radio of chat.queryAll('[type=radio]')) radio.click();
    await expectAccessible(await chat.waitForElement('arcgis-assistant-interrupt'));
    await chat.clickButton('Submit');
    await chat.waitForText('Finished');
    expect(answers).to.deep.equal(['Later']);
  });

  it('submits multiple selections in the order of the options', async () => {
    const { chat, answers } = await mountInterrupt({
      kind: 'multipleSelection',
      metadata: ['a', 'b', 'c'],
    });
    const checkboxes = chat.queryAll('[type=checkbox]');
    for (const index of [2, 1, 0, 1]) checkboxes[index].click();
    chat.pressKey('Enter', checkboxes[0]);
    await chat.waitForText('Finished');
    expect(answers).to.deep.equal([['a', 'c']]);
  });

  it('submits text on Enter, except during IME composition', async () => {
    const { chat, answers } = await mountInterrupt({ kind: 'textInput' });
    const field = getFocusedElement();
    await chat.typeText('とう', field);
    chat.pressKey('Enter', field, { isComposing: true });
    chat.pressKey('Enter', field, { keyCode: 229 });
    await chat.typeText('とうきょう', field);
    chat.pressKey('Enter', field);
    await chat.waitForText('Finished');
    expect(answers).to.deep.equal(['とうきょう']);
  });

  it('keeps a rejected form open with its error and edits, then runs the tool once', async () => {
    const schema = {
      type: 'object',
      properties: { name: { type: 'string', minLength: 3 }, copies: { type: 'number' } },
    };
    const { chat, card, answers } = await mountInterrupt({
      kind: 'form',
      schema,
      values: { copies: 1 },
    });
    expect(getVisibleText(card)).to.include('layer roads');
    const name = await chat.waitForElement('[type=text]');
    await chat.typeText('x', name);
    await chat.typeText('2', await chat.waitForElement('[type=number]'));
    await chat.clickButton('Submit');
    await waitUntil(() => getFocusedElement() === name && name.ariaInvalid === 'true');
    expect(getVisibleText(await chat.waitForElement('.alert'))).to.match(
      /^That answer was not accepted/,
    );
    await expectAccessible(card.getRootNode().host);

    chat.pressKey('Enter', name, { keyCode: 229 });
    await chat.typeText('xyz', name);
    chat.pressKey('Enter', name);
    await chat.waitForText('Finished');
    expect(answers).to.deep.equal([{ name: 'xyz', copies: 2 }]);
  });

  it('a form edits the arguments of the tool, and shows no stale copy of them', async () => {
    const { chat, card, executedTools } = await mountInterrupt({ kind: 'form' });
    await chat.typeText('roads_old', await chat.waitForElement('[type=text]'));
    expect(getVisibleText(card)).to.not.include('roads');
    await chat.clickButton('Submit');
    await chat.waitForText('Finished');
    expect(executedTools).to.deep.equal(['delete_layer roads_old']);
  });

  it('stays open on Escape in the message input', async () => {
    const { chat } = await mountInterrupt({ kind: 'form' }, { finishes: false });
    chat.pressKey('Escape', chat.getInput());
    expect(chat.element.interrupt).to.include({ type: 'form' });
  });

  it('stays pending when the app cancels its arcgisSubmit or arcgisCancel', async () => {
    const { chat, executedTools } = await mountInterrupt({});
    const listeners = new AbortController();
    for (const type of ['arcgisSubmit', 'arcgisCancel'])
      chat.element.addEventListener(type, (event) => event.preventDefault(), {
        capture: true,
        signal: listeners.signal,
      });
    for (const name of ['Approve', 'Cancel']) await chat.clickButton(name);
    expect(chat.element.interrupt).to.include({ type: 'boolean-choice' });
    listeners.abort();
    await chat.clickButton('Decline');
    await chat.waitForText('Finished');
    expect(executedTools).to.be.empty;
  });

  it('uses the language of the page', async () => {
    const { chat, executedTools } = await mountInterrupt({});
    chat.container.lang = 'ja-JP';
    await chat.clickButton('承認');
    await chat.waitForText('Finished');
    expect(executedTools).to.deep.equal(['delete_layer roads']);
  });

  it('renders outside an assistant from type and message', async () => {
    const element = document.createElement('arcgis-assistant-interrupt');
    const answers = [];
    element.addEventListener('arcgisSubmit', ({ detail }) => answers.push(detail));
    mountContainer().append(Object.assign(element, { type: 'boolean-choice', message: 'Go on?' }));
    await element.componentOnReady();
    queryAllDeep(element, 'button')
      .find((button) => getVisibleText(button) === 'No')
      .click();
    expect(answers).to.deep.equal([false]);
  });

  it('a declined form runs nothing', async () => {
    const { chat, executedTools } = await mountInterrupt({ kind: 'form' });
    await chat.clickButton('Decline');
    await chat.waitForText('Finished');
    expect(executedTools).to.be.empty;
  });

  it('shows the message and Cancel for an unknown kind', async () => {
    const { chat, card, executedTools } = await mountInterrupt(
      { kind: 'signature', message: 'Sign here' },
      { finishes: false },
    );
    await chat.waitForText('Sign here');
    expect([...card.querySelectorAll('button')].map(getVisibleText)).to.deep.equal(['Cancel']);
    await chat.clickButton('Cancel');
    expect([chat.assistant.busy, executedTools]).to.deep.equal([false, []]);
  });
});
