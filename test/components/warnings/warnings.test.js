import { FunctionAgent, FunctionTool, SkillAgent } from 'assistant-shell';
import { callsTool, says } from 'assistant-shell/testing';
import { createSkillLoader } from '../../helpers/map-app.js';
import {
  expectAccessible,
  mountAssistant,
  getVisibleText,
  waitUntil,
} from '../../helpers/element-harness.js';

const createAgent = (id, tool) =>
  new SkillAgent({
    id,
    name: id,
    description: id,
    skillLoaders: [createSkillLoader(id, tool.name)],
    tools: [tool],
  });

const createWarningTool = (warnings) =>
  new FunctionTool({
    name: 'count',
    description: 'Counts.',
    responseFormat: 'content-and-artifact',
    execute: () => ['3', { warnings }],
  });

async function mountWithWarnings(warnings, properties) {
  const agents = [createAgent('data', createWarningTool(warnings))];
  const replies = [callsTool('count'), says('There are exactly 3.')];
  const chat = await mountAssistant({ agents, replies, ...properties });
  await chat.element.submitMessage('Count');
  return chat;
}

const waitForWarnings = (chat, expected) =>
  waitUntil(
    () => chat.queryAll('[part=warnings] li').map(getVisibleText).join('|') === expected.join('|'),
    expected,
  );

const createSkipWarning = (count) => ({
  code: 'rows-skipped',
  message: `Skipped: ${count}`,
  values: { count },
});

describe('tool warnings', () => {
  it('show when an agent invokes the tool outside a call', async () => {
    const tool = createWarningTool([createSkipWarning(2)]).getTool();
    const execute = (_state, config) => tool.invoke({}, config);
    const chat = await mountAssistant({
      agents: [new FunctionAgent({ name: 'data', execute })],
      replies: [],
    });
    await chat.element.submitMessage('Count');
    await waitForWarnings(chat, ['Skipped: 2']);
  });

  it('show once each, as text, although the model does not mention them', async () => {
    const markup = { code: 'app-code', message: '<b>2</b> rows are *old*.' };
    const chat = await mountWithWarnings([markup, createSkipWarning(2), markup]);
    await waitForWarnings(chat, [markup.message, 'Skipped: 2']);
    await expectAccessible(chat.element);
  });

  it('are translated by code, with the plural form and digit grouping of the language', async () => {
    const warningRowsSkipped = {
      one: '{count} строка',
      few: '{count} строки',
      other: '{count} строк',
    };
    const chat = await mountWithWarnings([21, 3, 35_000].map(createSkipWarning), {
      lang: 'ru',
      labels: { warningRowsSkipped },
    });
    await waitForWarnings(chat, ['21 строка', '3 строки', '35 000 строк']);
  });

  it('fall back to the message when a placeholder has no value', async () => {
    const chat = await mountWithWarnings([createSkipWarning(2)], {
      labels: { warningRowsSkipped: '{count} in {layer}' },
    });
    await waitForWarnings(chat, ['Skipped: 2']);
  });

  it('show for a nested run', async () => {
    const inner = createAgent('inner', createWarningTool([createSkipWarning(2)]));
    const execute = async (_, config) => (await inner.run('Count', config)).output;
    const agents = [
      createAgent(
        'outer',
        new FunctionTool({ name: 'delegate', description: 'Delegates.', execute }),
      ),
    ];
    const replies = [callsTool('delegate'), callsTool('count'), says('3'), says('It is 3.')];
    const chat = await mountAssistant({ agents, replies });
    await chat.element.submitMessage('Count');
    await waitForWarnings(chat, ['Skipped: 2']);
  });

  it('show in a restored conversation, and beside a reply that the app renders', async () => {
    const persist = crypto.randomUUID();
    (await mountWithWarnings([createSkipWarning(2)], { persist })).element.remove();
    const chat = await mountAssistant({ persist });
    await waitForWarnings(chat, ['Skipped: 2']);
    const { slotName } = chat.element.slottableRequests.find(({ name }) => name === 'message');
    chat.element.append(
      Object.assign(document.createElement('p'), { slot: slotName, textContent: 'Mine' }),
    );
    await chat.waitForText('Mine Skipped: 2');
  });
});
