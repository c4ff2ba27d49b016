import { callsTool, says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { createMapAgent } from '../../helpers/map-app.js';
import {
  expectAccessible,
  mountAssistant,
  getVisibleText,
  waitUntil,
} from '../../helpers/element-harness.js';

const respondWith = (status, headers) => async () =>
  Response.json({ error: { message: 'Provider text' } }, { status, headers });

const failedRequests = {
  アクセスが拒否: respondWith(401),
  リクエストが多すぎる: respondWith(429, { 'retry-after': '3600' }),
  接続できない: () => Promise.reject(new TypeError('Failed to fetch')),
  途切れました: async () =>
    new Response('data: {"choices":[{"delta":{"content":"東京"}}]}\n\n', {
      headers: { 'content-type': 'text/event-stream' },
    }),
};

const expectNoEnglish = (element) => expect(getVisibleText(element)).not.to.match(/[a-z]{3}/);

describe('errors in the language of the page', () => {
  for (const [sentence, fetch] of Object.entries(failedRequests)) {
    it(`a failed request shows "${sentence}", with its technical detail collapsed`, async () => {
      const chat = await mountAssistant({ lang: 'ja', baseUrl: '/v1', model: 'any', fetch });
      await chat.element.submitMessage('こんにちは');
      await chat.waitForText(sentence);
      const error = await chat.waitForElement('[part=error]');
      expectNoEnglish(error);
      await chat.clickButton('技術的な詳細');
      expect(getVisibleText(error)).to.include(chat.assistant.messages[1].error.slice(0, 20));
      await expectAccessible(chat.element);
    });
  }

  it('a rejected message shows a translated notice, which is removed when the session ends', async () => {
    const chat = await mountAssistant({ lang: 'ja' });
    await chat.element.submitMessage('x'.repeat(300_000));
    await chat.waitForText('大きすぎる');
    expectNoEnglish(await chat.waitForElement('[part=notice]'));
    await chat.element.clearChatHistory();
    await waitUntil(() => !chat.queryAll('[part=notice]').length);
  });

  it('the `error` of a message that the app added shows as the app wrote it', async () => {
    const chat = await mountAssistant();
    chat.element.messages.push({ role: 'assistant', error: 'The parcel is locked.' });
    await chat.waitForText('The parcel is locked.');
  });

  it('a form shows the validation error of each field, before and after it is submitted', async () => {
    const properties = {
      名前: { type: 'string', minLength: 3, examples: ['上野公園'] },
      階数: { type: 'integer', minimum: 1 },
    };
    const schema = { type: 'object', properties, required: ['名前'] };
    const { agent } = createMapAgent({ interrupt: () => ({ kind: 'form', schema }) });
    const replies = [callsTool('delete_layer', { layer: 'a' }), says('完了')];
    const chat = await mountAssistant({ lang: 'ja', agents: [agent], replies });
    await chat.sendMessage('削除');
    await chat.waitForElement('input[type=number]');
    const [name, floors] = chat.queryAll('input[id^=field]');
    expect(name.placeholder).to.equal('上野公園');
    const submitForm = async () => {
      (await waitUntil(() => chat.queryAll('[part=interrupt-actions] .primary')[0])).click();
    };
    await chat.waitForText('確認して送信');

    await submitForm();
    expect(name.validationMessage).to.equal('この項目は必須です。');
    await chat.typeText('上野', name);
    await chat.typeText('0', floors);
    await submitForm();
    expect(floors.validationMessage).to.equal('1 以上の値を入力してください。');
    await chat.typeText('1.5', floors);
    await submitForm();
    await chat.waitForText('3 文字以上で入力してください。');
    await chat.waitForText('整数を入力してください。');
    expectNoEnglish(await chat.waitForElement('.alert'));
    await expectAccessible(chat.element);

    await chat.typeText('上野公園', name);
    await chat.typeText('2', floors);
    await submitForm();
    await waitUntil(() => chat.getEventDetails('arcgisInterruptSubmit').length);
  });
});
