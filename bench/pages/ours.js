import { SkillAgent } from '/assistant-shell.js';
import { createDeltaQueue } from './deltas.js';

export const element = document.createElement('arcgis-assistant');
element.style = 'width:400px;height:700px';
document.body.append(element);
await element.componentOnReady();
const skill = async () => '---\nname: answering\ndescription: Answers.\n---\nAnswer.';
element.assistant.register(
  new SkillAgent({ id: 'guide', name: 'Guide', description: 'Answers.', skillLoaders: [skill] }),
);

export function answer() {
  const text = createDeltaQueue();
  return new Promise((resolve) => {
    async function* stream() {
      resolve({ push: text.push, end: () => (text.end(), finished) });
      for await (const delta of text) yield { type: 'text', text: delta };
    }
    element.assistant.update({ model: { name: 'bench', stream } });
    const finished = element.submitMessage('Tell me.');
  });
}

export function open(messages) {
  element.messages = messages;
}

/** Shows a complete reply, and resolves once it is fully rendered. */
export async function show(content) {
  open([{ id: 'whole', role: 'assistant', content }]);
  await element.updateComplete;
  await element.shadowRoot.querySelector('arcgis-assistant-message-text').componentOnReady();
  await window.drive.waitForPaint();
}

/** Fetches the lazy chunks: a peer's one bundle has loaded before its clock starts, too. */
export async function prepare() {
  const { push, end } = await answer();
  push('Ready.');
  await end();
  await element.updateComplete;
  await element.clearChatHistory();
}
