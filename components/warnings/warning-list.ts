import { html, nothing, type ReactiveElement } from 'lit';
import type { AssistantMessage, ToolWarning } from '../../src/conversation/types.js';
import { renderIcon } from '../internal/icon.js';
import { localize } from '../internal/localize.js';
import { icons } from '../message/icons.js';
import { toLabelKey, type Label } from '../internal/translations.js';

/** The warnings of a reply's runs and tool calls, including nested ones, as translated sentences. */
export class WarningList {
  readonly #englishLabels: Record<string, Label> = {};
  readonly #translate;
  #areLabelsRequested = false;

  constructor(private readonly host: ReactiveElement) {
    this.#translate = localize(host, this.#englishLabels);
  }

  /** Returns one sentence per distinct warning, in call order. */
  getSentences(message: AssistantMessage | undefined): string[] {
    const warnings = (message?.runs ?? [])
      .flatMap((run) => [...run.steps.flatMap(({ calls }) => calls), run])
      .flatMap(({ warnings = [] }) => warnings);
    if (warnings.length) this.#loadLabels();
    return [...new Set(warnings.map((warning) => this.#formatWarning(warning)))];
  }

  render(message: AssistantMessage) {
    const sentences = this.getSentences(message);
    if (!sentences.length) return nothing;
    const heading = this.#translate('warningsHeading', { count: sentences.length });
    return html`<div class="warnings" part="warnings" role="note" aria-label=${heading}>
      ${renderIcon(icons.alert)}
      <ul>
        ${sentences.map((sentence) => html`<li dir="auto">${sentence}</li>`)}
      </ul>
    </div>`;
  }

  /** Falls back to `message` when `code` has no label, or `values` lacks one of its placeholders. */
  #formatWarning({ code, message, values = {} }: ToolWarning): string {
    const sentence = this.#translate(toLabelKey('warning', code), values);
    const hasAllValues = [...sentence.matchAll(/\{\w+\}/g)].every(([placeholder]) =>
      Object.values(values).some((value) => String(value).includes(placeholder)),
    );
    return (hasAllValues && sentence) || message;
  }

  /** Until the English labels load, or if they cannot, each warning shows its own `message`. */
  #loadLabels() {
    if (this.#areLabelsRequested) return;
    this.#areLabelsRequested = true;
    import('./warnings.labels.js').then(
      ({ default: labels }) => {
        Object.assign(this.#englishLabels, labels);
        this.host.requestUpdate();
      },
      () => (this.#areLabelsRequested = false),
    );
  }
}
