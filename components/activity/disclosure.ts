import { html, nothing } from 'lit';
import { renderIcon } from '../internal/icon.js';
import { icons } from '../message/icons.js';

interface DisclosureOptions {
  summary: unknown;
  /** Called only while `isOpen` is true, so that collapsed content costs nothing to render. */
  renderBody: () => unknown;
  isOpen: boolean;
  onToggle: (isOpen: boolean) => void;
  part?: string;
}

export function renderDisclosure({
  summary,
  renderBody,
  isOpen,
  onToggle,
  part,
}: DisclosureOptions) {
  const handleToggle = ({ target }: Event) => onToggle((target as HTMLDetailsElement).open);
  return html`<details part=${part ?? nothing} .open=${isOpen} @toggle=${handleToggle}>
    <summary class="line">${summary}${renderIcon(icons.next)}</summary>
    ${isOpen ? renderBody() : nothing}
  </details>`;
}
