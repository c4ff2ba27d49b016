import { consume } from '@lit/context';
import { html, LitElement, nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { Assistant } from '../../src/composition/assistant.js';
import type { Learning, SkillProposalData } from '../../src/assistant/learning.js';
import { toError } from '../../src/utils/errors.js';
import type { AssistantMessage, Block } from '../../src/conversation/types.js';
import { toText } from '../../src/utils/json.js';
import { listReferencePaths } from '../../src/skills/steps/references.js';
import { skillToJson, getStepToolName, type Skill } from '../../src/skills/skill.js';
import { assistantContext } from '../internal/context.js';
import { defineElement } from '../internal/define-element.js';
import { errorLabels, renderError } from '../errors/render-error.js';
import { downloadText } from '../internal/download.js';
import { inputStyles } from '../styles/inputs.js';
import { renderIcon } from '../internal/icon.js';
import { renderArgumentList, argumentStyles } from '../interrupt/arguments.js';
import { isComposing } from '../internal/keyboard.js';
import { localize } from '../internal/localize.js';
import { controlStyles } from '../styles/controls.js';
import labels from './skill-proposal.labels.js';
import { styles } from './skill-proposal.styles.js';

const icons = {
  open: 'M13 3 5 14h6l-1 7 8-11h-6z',
  saved: 'm5 12 5 5 9-10',
  download: 'M12 4v11m-4-4 4 4 4-4M5 20h14',
};

const truncateText = (text: string) => text.replace(/^(.{200}).+/su, '$1…');

/** Renders `sentence`, with `name` as inline code in place of its `{name}` placeholder. */
function renderWithName(sentence: string, name: string) {
  const [before, after] = sentence.split('{name}');
  return html`${before}<code dir="ltr">${name}</code>${after}`;
}

/**
 * Renders a `skill-proposal` block, which offers to save repeated tool calls as a skill.
 *
 * @csspart skill-proposal - The container.
 */
export class ArcgisAssistantSkillProposal extends LitElement {
  static override styles = [controlStyles, inputStyles, argumentStyles, styles];

  /** The block to render. */
  @property({ attribute: false }) block?: Block;
  /** The reply that contains the block. */
  @property({ attribute: false }) message?: AssistantMessage;

  @consume({ context: assistantContext, subscribe: true }) private assistant?: Assistant;
  @state() private typedName?: string;
  @state() private error?: Error;

  readonly #translateError = localize(this, errorLabels);
  readonly #t = localize(this, labels);
  #isBusy = false;

  get #proposal() {
    return this.block?.data as SkillProposalData | undefined;
  }

  /** The proposed skill, with the name that the user has typed. */
  get #skill(): Skill {
    const { skill, state } = this.#proposal as SkillProposalData;
    const name = state === 'open' && this.typedName?.trim().replace(/\s+/g, '-');
    return { ...skill, name: name || skill.name };
  }

  async #runAction(action: (learning: Learning, blockId: string) => Promise<unknown>) {
    if (!this.assistant || this.#isBusy) return;
    this.#isBusy = true;
    const focusElement = (selector: string) =>
      this.renderRoot.querySelector<HTMLElement>(selector)?.focus();
    try {
      // The focused button is about to be removed.
      focusElement('.lead');
      await action(await this.assistant.learning(), this.block?.id ?? '');
      this.error = undefined;
    } catch (error) {
      this.error = toError(error);
      focusElement('input');
    } finally {
      this.#isBusy = false;
    }
  }

  #saveSkill = () => this.#runAction((learning, id) => learning.save(id, { name: this.typedName }));

  #dismissProposal = () => this.#runAction((learning, id) => learning.dismiss(id));

  #deleteSkill = () => this.#runAction((learning) => learning.forget(this.#skill.name));

  #downloadSkill = () =>
    downloadText(`${this.#skill.name}.json`, skillToJson(this.#skill), 'application/json');

  protected override render() {
    if (!this.#proposal?.skill) return nothing;
    const { state } = this.#proposal;
    const isActive = state === 'open' || state === 'saved';

    return html`<div class="card ${state}" part="skill-proposal">
      <p class="lead" tabindex="-1" role=${this.#isBusy ? 'status' : nothing}>
        ${isActive ? renderIcon(icons[state]) : nothing}<span
          >${this.#renderStatus(this.#proposal)}</span
        >
      </p>
      ${state === 'open' ? [this.#renderSource(), this.#renderName()] : this.#renderError()}
      ${isActive ? [this.#renderSteps(), this.#renderActions()] : nothing}
    </div>`;
  }

  #renderStatus({ state, occurrences: count }: SkillProposalData) {
    const { name, steps = [] } = this.#skill;
    switch (state) {
      case 'open': {
        const labelKey = count > 1 && steps.length > 1 ? 'proposalRepeated' : 'proposalOnce';
        return renderWithName(this.#t(labelKey, { steps: steps.length, count }), name);
      }
      case 'saved':
        return renderWithName(this.#t('proposalSaved'), `/${name}`);
      case 'deleted':
        return this.#t('proposalDeleted');
      default:
        return this.#t('proposalDismissed');
    }
  }

  /** Names the source request, which can be several turns old, and the failed steps that are omitted. */
  #renderSource() {
    const { request, skipped } = this.#proposal as SkillProposalData;
    const notes = [
      request && this.#t('proposalRequest', { request: truncateText(request) }),
      skipped?.length && this.#t('proposalSkipped', { tools: skipped.join(', ') }),
    ];
    return notes.map((note) => (note ? html`<p class="source">${note}</p>` : nothing));
  }

  #renderName() {
    const handleKeyDown = (event: KeyboardEvent) => {
      if (event.key === 'Enter' && !isComposing(event)) void this.#saveSkill();
    };
    const handleInput = ({ target }: Event) => {
      this.typedName = (target as HTMLInputElement).value;
      this.error = undefined;
    };
    return html`<label>
        ${this.#t('proposalName')}
        <input
          dir="auto"
          autocomplete="off"
          autocapitalize="off"
          spellcheck="false"
          aria-invalid=${Boolean(this.error)}
          aria-describedby=${this.error ? 'error' : nothing}
          .value=${this.#proposal?.skill.name ?? ''}
          @input=${handleInput}
          @keydown=${handleKeyDown}
        />
      </label>
      ${this.#renderError()}`;
  }

  #renderError() {
    if (!this.error) return nothing;
    return html`<div class="alert" id="error" role="alert">
      ${renderError(this.error, this.#translateError)}
    </div>`;
  }

  #renderSteps() {
    const { steps = [], inputs = {} } = this.#skill;
    const paths = listReferencePaths(steps).map((path) => path.split('.'));
    const inputNames = new Set(paths.filter(([root]) => root === 'inputs').map(([, name]) => name));
    const describeInput = (name = '') => {
      const examples = inputs[name]?.examples?.map(toText);
      return examples?.length ? `${name} (${truncateText(examples.join(', '))})` : name;
    };
    return html`<details ?open=${this.#proposal?.state === 'open'}>
      <summary>${this.#t('proposalReview')}</summary>
      <ol>
        ${steps.map(
          (step) =>
            html`<li><code>${getStepToolName(step)}</code>${renderArgumentList(step.args)}</li>`,
        )}
      </ol>
      <p>
        ${
          inputNames.size
            ? this.#t('proposalInputs', { inputs: [...inputNames].map(describeInput).join(', ') })
            : this.#t('proposalNoInputs')
        }
      </p>
    </details>`;
  }

  #renderActions() {
    const label = this.#t('proposalDownload');
    return html`<div class="actions">
      ${
        this.#proposal?.state === 'saved'
          ? html`<button @click=${this.#deleteSkill}>${this.#t('proposalDelete')}</button>
              <button @click=${this.#downloadSkill}>${renderIcon(icons.download)}${label}</button>`
          : html`<button
                class="icon"
                aria-label=${label}
                title=${label}
                @click=${this.#downloadSkill}
              >
                ${renderIcon(icons.download)}
              </button>
              <button @click=${this.#dismissProposal}>${this.#t('proposalDismiss')}</button>
              <button class="primary" @click=${this.#saveSkill}>${this.#t('proposalSave')}</button>`
      }
    </div>`;
  }
}

defineElement('arcgis-assistant-skill-proposal', ArcgisAssistantSkillProposal);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-skill-proposal': ArcgisAssistantSkillProposal;
  }
}
