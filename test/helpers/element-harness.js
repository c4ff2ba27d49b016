import axe from 'axe-core';
import 'assistant-shell/components';
import { scriptedModel } from 'assistant-shell/testing';
import { expect } from 'chai';

const timeoutMs = 20_000;
const mountedContainers = [];

afterEach(() => {
  for (const element of mountedContainers.splice(0)) element.remove();
});

export const waitForFrame = () => new Promise(requestAnimationFrame);

/** Resolves to the first truthy value of `condition`, which is called once per frame. */
export async function waitUntil(condition, description = String(condition)) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await waitForFrame()) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Timed out after ${timeoutMs} ms waiting for ${description}`);
}

/** Returns the descendants of `root` that match `selector`, across shadow roots. */
export function queryAllDeep(root, selector) {
  return [root, ...root.querySelectorAll('*')].flatMap((node) => [
    ...(node !== root && node.matches(selector) ? [node] : []),
    ...(node.shadowRoot ? queryAllDeep(node.shadowRoot, selector) : []),
  ]);
}

/** Returns the visible text of `node`, across shadow roots and slots. */
export function getVisibleText(node) {
  const collectText = (node) => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element)) return '';
    const { display } = getComputedStyle(node);
    if (display === 'none' || node.matches('.visually-hidden')) return '';
    const assigned = node.assignedNodes?.() ?? [];
    const children = node.matches('details:not([open])')
      ? [node.querySelector('summary')]
      : [...(assigned.length ? assigned : (node.shadowRoot ?? node).childNodes)];
    const text = children.map(collectText).join('');
    return display === 'inline' ? text : ` ${text} `;
  };
  return collectText(node).replace(/\s+/g, ' ').trim();
}

export const getAccessibleName = (element) =>
  element.getAttribute('aria-label') ?? getVisibleText(element);

export function getFocusedElement() {
  let element = document.activeElement;
  while (element.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

/** Appends a container to the page, and removes it after the test. */
export function mountContainer(style = {}) {
  const container = document.createElement('div');
  Object.assign(container.style, { width: '420px', height: '560px' }, style);
  document.body.append(container);
  mountedContainers.push(container);
  return container;
}

/** Mounts a `tagName` element with `properties`, and resolves to it after it has rendered. */
export function mountElement(tagName, properties) {
  const element = Object.assign(document.createElement(tagName), properties);
  mountContainer().append(element);
  return element.componentOnReady();
}

/** Creates a model reply that the test streams with `write(text)` and closes with `end()`. */
export function createStreamedReply() {
  let controller;
  const stream = new ReadableStream({
    start: (streamController) => {
      controller = streamController;
    },
  });
  const reader = stream.getReader();
  return {
    // WebKit's streams are not async iterable.
    [Symbol.asyncIterator]: () => ({ next: () => reader.read() }),
    write: (text) => controller.enqueue({ type: 'text', text }),
    end: () => controller.close(),
  };
}

export async function expectAccessible(element) {
  const { violations } = await axe.run(element);
  const failures = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
  expect(failures, failures.join('\n')).to.be.empty;
}

const eventNames =
  'Ready Submit Response Cancel Feedback Error Interrupt InterruptSubmit InterruptCancel PromptSelect SlottableRequest Toggle';

/**
 * Mounts an `<arcgis-assistant>` whose model returns `replies`, and returns helpers that simulate
 * user input. Any other option is set as a property.
 */
export async function mountAssistant({ replies, agents = [], parent, ...properties } = {}) {
  const container = parent ?? mountContainer();
  const model = scriptedModel(replies);
  const element = Object.assign(document.createElement('arcgis-assistant'), { model }, properties);
  for (const agent of agents)
    element.append(Object.assign(document.createElement('arcgis-assistant-agent'), { agent }));
  const receivedEvents = [];
  for (const name of eventNames.split(' '))
    element.addEventListener(`arcgis${name}`, (event) => receivedEvents.push(event));
  container.append(element);
  await element.componentOnReady();

  const chat = {
    element,
    model,
    container,
    assistant: element.assistant,
    /** The `detail` of each event of this type so far. */
    getEventDetails: (type) =>
      receivedEvents.filter((event) => event.type === type).map(({ detail }) => detail),
    queryAll: (selector) => queryAllDeep(element, selector),
    waitForElement: (selector) => waitUntil(() => chat.queryAll(selector).at(-1), selector),
    getText: () => getVisibleText(element),
    waitForText: (text) => waitUntil(() => chat.getText().includes(text), `the text "${text}"`),
    /** Waits for an error whose collapsed technical detail contains `text`. */
    waitForErrorDetail: (text) =>
      waitUntil(
        () =>
          chat.queryAll('.error-details:not([open]) p').some((p) => p.textContent.includes(text)),
        `the error detail "${text}"`,
      ),
    getInput: () => chat.queryAll('[part=entry-input]')[0],
    getButtons: (name) =>
      chat
        .queryAll('button, summary')
        .filter((button) => button.checkVisibility())
        .filter(
          (button) => name.test?.(getAccessibleName(button)) ?? getAccessibleName(button) === name,
        ),
    /** Waits for a visible button named `name`, and clicks the last one. */
    async clickButton(name) {
      const button = await waitUntil(() => chat.getButtons(name).at(-1), `the button "${name}"`);
      button.focus();
      button.click();
      await element.updateComplete;
      return button;
    },
    async typeText(text, field = chat.getInput()) {
      field.focus();
      field.value = text;
      field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
      await element.updateComplete;
    },
    pressKey(key, target = getFocusedElement(), init = {}) {
      const options = { key, bubbles: true, composed: true, cancelable: true, ...init };
      return target.dispatchEvent(new KeyboardEvent('keydown', options));
    },
    async sendMessage(text) {
      await chat.typeText(text);
      chat.pressKey('Enter', chat.getInput());
      await element.updateComplete;
    },
    /** Resolves after the turn has ended and has been rendered. */
    async waitUntilIdle() {
      await element.assistant.idle();
      await element.updateComplete;
      await waitForFrame();
    },
  };
  return chat;
}
