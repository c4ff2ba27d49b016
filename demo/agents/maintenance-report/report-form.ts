import type { Interrupt } from 'assistant-shell';
import type { ArcgisAssistant } from 'assistant-shell/components';
import { html, nothing, render } from 'lit';
import type { City } from '../../city/city.js';
import { formatNotFound } from '../../city/resolve-place.js';
import { categories, priorities, type Report } from './report.js';
import './report-form.css';

const renderSelect = (label: string, name: string, options: string[], selected: string) => html`
  <label>
    ${label}
    <select name=${name}>
      ${options.map((option) => html`<option ?selected=${option === selected}>${option}</option>`)}
    </select>
  </label>
`;

function renderFields({ values, error: rejection, metadata }: Interrupt, discard: () => void) {
  const error = rejection ?? (metadata as { reason?: string } | undefined)?.reason;
  const { description, place, category, priority } = values as Report;
  return html`
    <h3>Review the report</h3>
    <label class="wide">
      What is wrong
      <textarea
        name="description"
        rows="3"
        maxlength="300"
        required
        .defaultValue=${description}
      ></textarea>
    </label>
    <label class="wide">Where <input name="place" required value=${place} /></label>
    ${renderSelect('Category', 'category', categories, category)}
    ${renderSelect('Priority', 'priority', priorities, priority)}
    ${error ? html`<p class="wide problem" role="alert">${error}</p>` : nothing}
    <div class="wide actions">
      <button type="button" @click=${discard}>Discard</button>
      <button class="primary">Submit report</button>
    </div>
  `;
}

/** Rejects an unknown place while the form is still open, so that no edit is lost. */
function validatePlace(form: HTMLFormElement, { gazetteer }: City): boolean {
  const place = form.elements.namedItem('place') as HTMLInputElement;
  place.setCustomValidity(
    gazetteer.search(place.value).places.length ? '' : formatNotFound(place.value),
  );
  place.addEventListener('input', () => place.setCustomValidity(''), { once: true });
  return place.reportValidity();
}

/** Puts the app's own form in the `interrupt` slot while a report is pending. Other interrupts use the default UI. */
export function useReportForm(assistant: ArcgisAssistant, city: City): void {
  let form: HTMLFormElement | undefined;

  function syncForm() {
    const { interrupt } = assistant;
    if (form && form.dataset.interruptId !== interrupt?.id) {
      const hadFocus = form.contains(document.activeElement);
      form.remove();
      form = undefined;
      if (hadFocus) assistant.focus();
    }
    if (interrupt?.name !== 'review-report') return;

    const answer = (value: unknown) => assistant.submitInterrupt(value, interrupt.id);
    if (!form) {
      const newForm = document.createElement('form');
      form = newForm;
      Object.assign(newForm, {
        slot: 'interrupt',
        className: 'report-form',
        ariaLabel: 'Maintenance report',
      });
      newForm.dataset.interruptId = interrupt.id;
      newForm.addEventListener('submit', (event) => {
        event.preventDefault();
        if (validatePlace(newForm, city)) answer(Object.fromEntries(new FormData(newForm)));
      });
      assistant.append(newForm);
      void assistant.updateComplete.then(() => newForm.querySelector('textarea')?.focus());
    }
    render(
      renderFields(interrupt, () => answer(false)),
      form,
    );
  }

  for (const type of [
    'arcgisReady',
    'arcgisInterrupt',
    'arcgisInterruptSubmit',
    'arcgisInterruptCancel',
  ])
    assistant.addEventListener(type, syncForm);
  syncForm();
}
