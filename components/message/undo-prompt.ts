import { css, html } from 'lit';
import type { Translate } from '../internal/localize.js';
import type labels from './actions.labels.js';
import { buttonRowStyles } from './button-row.styles.js';

export const styles = css`
  ${buttonRowStyles}
  .offer {
    align-self: stretch;
    margin-block: 6px;
    padding: 12px;
    border: 1px solid var(--_border);
    border-radius: var(--_radius);
    font-size: 0.93em;
  }
`;

export type UndoChoice = 'cancel' | 'keep' | 'undo';

/** Asks whether to undo the map changes of the replies that a new branch replaces. */
export function renderUndoPrompt(
  t: Translate<keyof typeof labels>,
  onChoice: (choice: UndoChoice) => unknown,
) {
  return html`<div class="offer" role="group" aria-labelledby="offer" tabindex="-1">
    <p id="offer">${t('offerUndoQuestion')}</p>
    <div class="buttons">
      <button @click=${() => onChoice('cancel')}>${t('actionCancel')}</button>
      <button @click=${() => onChoice('keep')}>${t('offerKeep')}</button>
      <button class="primary" @click=${() => onChoice('undo')}>${t('offerUndo')}</button>
    </div>
  </div>`;
}
