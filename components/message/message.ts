import { html, nothing, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { AssistantMessage } from '../../src/conversation/types.js';
import '../activity/activity.js';
import { renderIconButton } from '../internal/icon-button.js';
import { sparkleIcon } from '../internal/icons.js';
import { defineElement } from '../internal/define-element.js';
import { errorLabels, renderError } from '../errors/render-error.js';
import { emitEvent } from '../internal/emit-event.js';
import { renderIcon } from '../internal/icon.js';
import { LazyModule, LazyModuleLoader } from '../internal/lazy-module.js';
import { loadModule } from '../internal/load-module.js';
import { localize } from '../internal/localize.js';
import { controlStyles } from '../styles/controls.js';
import { tokenStyles } from '../styles/theme.js';
import { WarningList } from '../warnings/warning-list.js';
import { getMessageMarkdown, renderBlocks } from './blocks.js';
import { icons } from './icons.js';
import { MessageBase } from './message-base.js';
import baseStyles from './message-base.styles.js';
import labels from './message.labels.js';
import styles from './message.styles.js';
import type { ReadAloudController } from './read-aloud-controller.js';

const readAloudModule = new LazyModule(() => import('./read-aloud-controller.js'));
const booleanProperty = (attribute: string) => property({ attribute, type: Boolean });

/**
 * Renders one assistant reply: its activity, blocks, warnings, error and action buttons.
 *
 * @tagname arcgis-assistant-message
 * @slot body - Replaces the blocks.
 * @fires {CustomEvent<AssistantMessage>} arcgisFeedback - The user rated a message that no `<arcgis-assistant>` owns.
 * @fires {CustomEvent<Error>} arcgisError - An action failed.
 * @csspart message - The reply.
 * @csspart avatar - The avatar icon.
 * @csspart activity - The summary of agents, skills and tool calls.
 * @csspart warnings - The warnings of its tool calls.
 * @csspart error - The error of a failed reply.
 * @csspart message-actions - The row of buttons.
 */
export class ArcgisAssistantMessage extends MessageBase<AssistantMessage> {
  static override styles = [tokenStyles, controlStyles, baseStyles, styles];

  /** Shows the rating buttons. */
  @booleanProperty('feedback-enabled') feedbackEnabled = false;
  /** Shows a button that expands `message.log`. */
  @booleanProperty('log-enabled') logEnabled = false;
  /** Shows a Read aloud button if the browser supports speech synthesis. */
  @booleanProperty('read-aloud-enabled') readAloudEnabled = false;
  /** Shows an avatar beside the reply. */
  @booleanProperty('assistant-avatar-enabled') assistantAvatarEnabled = false;
  /** Shows Retry if the turn failed or was stopped. Set it on the last message only. */
  @booleanProperty('can-retry') canRetry = false;
  /** Shows Regenerate. Set it only if the preceding message is a user message. */
  @booleanProperty('can-regenerate') canRegenerate = false;

  @state() private isLogExpanded = false;

  readonly #t = localize(this, labels);
  readonly #translateError = localize(this, errorLabels);
  readonly #warnings = new WarningList(this);
  readonly #readAloudLoader = new LazyModuleLoader(this, readAloudModule);
  #readAloud?: ReadAloudController;

  /** The rendered text, without Markdown syntax. */
  get plainText(): string {
    return [this, this.renderRoot]
      .flatMap((root) => [...root.querySelectorAll('arcgis-assistant-message-text')])
      .map(({ plainText }) => plainText)
      .join('\n\n');
  }

  /** The translated warnings of the reply's tool calls. */
  get warnings(): string[] {
    return this.#warnings.getSentences(this.message);
  }

  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    if (this.feedbackEnabled && changed.has('feedbackEnabled'))
      loadModule(
        () => import('../message-feedback/message-feedback.js'),
        (error) => emitEvent(this, 'arcgisError', error),
      );
  }

  protected override resetState(): void {
    super.resetState();
    this.isLogExpanded = false;
    this.#readAloud?.stop();
  }

  override render() {
    const message: AssistantMessage = this.message ?? {
      id: '',
      role: 'assistant',
      content: this.content,
    };
    const hasSlottedBody = this.querySelector(':scope > [slot=body]');
    return html`<div class="message" part="message">
      ${
        this.assistantAvatarEnabled
          ? html`<div class="avatar" part="avatar">${renderIcon(sparkleIcon)}</div>`
          : nothing
      }
      <div class="column">
        ${
          message.runs
            ? html`<arcgis-assistant-activity
                part="activity"
                exportparts="tool-call"
                .runs=${message.runs}
              ></arcgis-assistant-activity>`
            : nothing
        }
        <div class="blocks">
          <slot name="body">${hasSlottedBody ? nothing : renderBlocks(message, {})}</slot>
        </div>
        ${this.#warnings.render(message)}
        ${message.isStreaming ? nothing : this.#renderFooter(message)}
      </div>
    </div>`;
  }

  #renderFooter(message: AssistantMessage) {
    const t = this.#t;
    const { id, status, log } = message;
    const text = getMessageMarkdown(message);
    // An invalid command produces no model output to rate, and fails again if regenerated.
    const isInvalidCommand = message.errorCode === 'bad-command';
    const hasLog = this.logEnabled && Boolean(log?.length);
    const regenerate = () =>
      this.createBranch((options) => this.assistant?.regenerate(id, options));
    const toggleLog = () => (this.isLogExpanded = !this.isLogExpanded);
    return html`
      ${this.#renderOutcome(message)}
      <div class="actions" part="message-actions">
        ${this.renderVersionSwitcher()} ${this.renderCopyButton(text)}
        ${
          this.feedbackEnabled && !isInvalidCommand
            ? html`<arcgis-assistant-message-feedback
                exportparts="icon-button"
                .message=${message}
              ></arcgis-assistant-message-feedback>`
            : nothing
        }
        ${text ? this.#renderReadAloud() : nothing}
        ${
          hasLog
            ? renderIconButton(t('messageLog'), icons.log, toggleLog, {
                expanded: this.isLogExpanded,
              })
            : nothing
        }
        ${
          this.canRegenerate && status && !isInvalidCommand
            ? html`<span id="regenerate"
                >${renderIconButton(t('messageRegenerate'), icons.regenerate, regenerate)}</span
              >`
            : nothing
        }
        ${this.#renderUndo(message)}
      </div>
      ${
        hasLog && this.isLogExpanded
          ? html`<ol class="log">
              ${log?.map((line) => html`<li dir="auto">${line}</li>`)}
            </ol>`
          : nothing
      }
      ${this.renderUndoPrompt('#regenerate button')}
    `;
  }

  #renderOutcome({ status, error, errorCode, errorSubcode, content }: AssistantMessage) {
    const t = this.#t;
    if (!error && status !== 'stopped') return nothing;
    const retry = () => this.runAction(() => this.assistant?.retry());
    const retryButton =
      this.canRetry && status && status !== 'complete' && errorCode !== 'bad-command'
        ? html`<button @click=${retry}>${t('messageRetry')}</button>`
        : nothing;
    if (!error)
      return html`<div class="stopped">
        ${renderIcon(icons.stop)}${t('messageStopped')}${retryButton}
      </div>`;
    const isCutShort = errorCode === 'cut-short' && content;
    // Without `status` and `errorCode`, the app added this message and `error` is user-facing text.
    const description =
      status || errorCode
        ? renderError(
            { code: errorCode, subcode: errorSubcode, message: error },
            this.#translateError,
          )
        : html`<p dir="auto">${error}</p>`;
    return html`<div class="error" part="error">
      ${renderIcon(icons.alert)}
      <div>
        <strong>${t(isCutShort ? 'messageCutShort' : 'messageFailed')}</strong>
        ${description} ${retryButton}
      </div>
    </div>`;
  }

  #renderReadAloud() {
    if (!this.readAloudEnabled) return nothing;
    const module = this.#readAloudLoader.getModule();
    if (!module) return nothing;
    const readAloud = (this.#readAloud ??= new module.ReadAloudController(this));
    if (!readAloud.isAvailable) return nothing;
    return readAloud.isSpeaking
      ? renderIconButton(this.#t('messageStopReading'), icons.stop, () => readAloud.stop())
      : renderIconButton(this.#t('messageReadAloud'), icons.speak, () =>
          readAloud.start([this.plainText, ...this.warnings].join('\n\n')),
        );
  }

  #renderUndo({ id, undo }: AssistantMessage) {
    if (!undo || !this.assistant) return nothing;
    const isUndone = undo === 'done';
    return html`<button
      class="undo"
      aria-disabled=${isUndone}
      @click=${() => this.runAction(() => this.assistant?.undo(id))}
    >
      ${renderIcon(isUndone ? icons.check : icons.undo)}${this.#t(isUndone ? 'messageUndone' : 'messageUndo')}
    </button>`;
  }
}

defineElement('arcgis-assistant-message', ArcgisAssistantMessage);

declare global {
  type HTMLArcgisAssistantMessageElement = ArcgisAssistantMessage;
  interface HTMLElementTagNameMap {
    'arcgis-assistant-message': ArcgisAssistantMessage;
  }
}
