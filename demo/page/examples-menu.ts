import type { ArcgisAssistant } from 'assistant-shell/components';
import { html, render } from 'lit';
import { examples } from './prompts.js';

export function showExamples(menu: HTMLElement, assistant: ArcgisAssistant): void {
  const run = (prompt: string) => () => {
    menu.hidePopover();
    void assistant.submitMessage(prompt);
  };
  const cards = examples.map(
    ({ title, summary, directory, prompt }) => html`
      <button @click=${run(prompt)}>
        <strong>${title}</strong>
        <span>${summary}</span>
        <code>demo/agents/${directory}</code>
      </button>
    `,
  );
  render(cards, menu);
}
