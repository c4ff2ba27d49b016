import { says } from 'assistant-shell/testing';
import { expect } from 'chai';
import { createMapAgent } from '../../helpers/map-app.js';
import { mountAssistant, mountContainer, waitUntil } from '../../helpers/element-harness.js';

describe('console diagnostics', () => {
  const { warn, error } = console;
  let warnings, errors;
  beforeEach(() => {
    [warnings, errors] = [[], []];
    console.warn = (text) => warnings.push(text);
    console.error = (thrown) => errors.push(thrown);
  });
  afterEach(() => Object.assign(console, { warn, error }));

  it('logs a failed turn once, with the error of arcgisError', async () => {
    const chat = await mountAssistant({ agents: [createMapAgent().agent], model: 'any' });
    await chat.element.submitMessage('Hello');
    expect(errors).to.have.length(1).and.deep.equal(chat.getEventDetails('arcgisError'));
  });

  it('warns about an agent element outside the assistant', async () => {
    const tags = ['arcgis-assistant-agent', 'arcgis-assistant-help-agent'];
    for (const tag of tags)
      await mountContainer().appendChild(document.createElement(tag)).componentOnReady();
    expect(warnings).to.deep.equal(
      tags.map((tag) => `<${tag}> does nothing here. Put it inside <arcgis-assistant>.`),
    );
  });

  it('warns once about each ignored attribute and about having no agent', async () => {
    const chat = await mountAssistant({ replies: [says('One.'), says('Two.')] });
    const validAttributes = [
      'id',
      'class',
      'lang',
      'role',
      'data-api',
      '_ngcontent-c1',
      'x-ref',
      'heading',
    ];
    for (const name of [...validAttributes, 'suggested-prompts', 'api-key', 'entrymessage'])
      chat.element.setAttribute(name, 'secret');
    chat.element.innerHTML = '<arcgis-assistant-agent skill="a.md"></arcgis-assistant-agent>';
    await chat.element.submitMessage('One');
    await waitUntil(() => warnings.length);
    await chat.element.submitMessage('Two');
    await chat.waitUntilIdle();

    expect(warnings.slice(0, -1)).to.deep.equal([
      '<arcgis-assistant> ignores the attribute "suggested-prompts". Set the property suggestedPrompts from a script.',
      '<arcgis-assistant> ignores the attribute "api-key". Set the property apiKey from a script.',
      '<arcgis-assistant> ignores the attribute "entrymessage". Did you mean "entry-message"?',
      '<arcgis-assistant-agent> ignores the attribute "skill". Did you mean "skills"?',
    ]);
    expect(warnings.at(-1)).to.include('has no agent');
  });

  it('shows an unknown reference-element id in the error details', async () => {
    const chat = await mountAssistant({ referenceElement: '#mapp' });
    chat.element.append(document.createElement('arcgis-assistant-data-exploration-agent'));
    await chat.element.submitMessage('How many parks?');
    await chat.waitForErrorDetail('No element has the id "mapp"');
  });
});
