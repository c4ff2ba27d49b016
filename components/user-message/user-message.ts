import { html, nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { UserMessage } from '../../src/conversation/types.js';
import { renderIconButton } from '../internal/icon-button.js';
import { defineElement } from '../internal/define-element.js';
import { renderIcon } from '../internal/icon.js';
import { LazyModule, LazyModuleLoader } from '../internal/lazy-module.js';
import { localize } from '../internal/localize.js';
import { icons } from '../message/icons.js';
import { MessageBase } from '../message/message-base.js';
import baseStyles from '../message/message-base.styles.js';
import { controlStyles } from '../styles/controls.js';
import { tokenStyles } from '../styles/theme.js';

import labels from './user-message.labels.js';
import styles from './user-message.styles.js';

const editorModule = new LazyModule(() => import('./editor.js'));
const thumbnailModule = new LazyModule(() => import('./thumbnail.js'));

/**
 * Renders a user message as plain text, with its attachments.
 *
 * @tagname arcgis-assistant-user-message
 * @fires {CustomEvent<Error>} arcgisError - An action failed.
 * @csspart user-message - The bubble.
 * @csspart attachment - One attached file.
 * @csspart message-actions - The row of buttons.
 */
export class ArcgisAssistantUserMessage extends MessageBase<UserMessage> {
  static override styles = [tokenStyles, controlStyles, baseStyles, styles];

  /** Shows an Edit button when the element is inside an `<arcgis-assistant>`. */
  @property({ type: Boolean }) editable = false;

  @state() private isEditing = false;

  readonly #t = localize(this, labels);
  readonly #thumbnailLoader = new LazyModuleLoader(this, thumbnailModule);

  protected override resetState(): void {
    super.resetState();
    this.isEditing = false;
  }

  override render() {
    const text = this.message?.content ?? this.content ?? '';
    const attachments = this.message?.attachments ?? [];
    return html`
      ${attachments.length ? html`<div class="files">${attachments.map((attachment) => this.#renderAttachment(attachment))}</div>` : nothing}
      ${this.isEditing ? this.#renderEditor(text) : this.#renderBubble(text)}
      ${this.renderUndoPrompt('textarea')}
    `;
  }

  /** An image is rendered by name, like any other file, until the thumbnail module has loaded. */
  #renderAttachment(attachment: NonNullable<UserMessage['attachments']>[number]) {
    // In an imported conversation, `dataUrl` can be any URL.
    if (attachment.type === 'image' && attachment.dataUrl.startsWith('data:image/')) {
      const module = this.#thumbnailLoader.getModule();
      if (module) return module.renderThumbnail(attachment.name, attachment.dataUrl);
    }
    return html`<span part="attachment"
      >${renderIcon(icons.file)}<bdi>${attachment.name}</bdi></span
    >`;
  }

  #renderBubble(text: string) {
    const handleEdit = () => this.runAction(() => this.#startEditing());
    // prettier-ignore
    const bubble = html`<p class="bubble" part="user-message" dir="auto">${text}</p>`;
    return html`${text ? bubble : nothing}
      <div class="actions" part="message-actions">
        ${this.renderCopyButton(text)}
        ${
          this.editable && this.assistant
            ? html`<span id="edit"
                >${renderIconButton(this.#t('editMessage'), icons.edit, handleEdit)}</span
              >`
            : nothing
        }
        ${this.renderVersionSwitcher()}
      </div>`;
  }

  #renderEditor(text: string) {
    return editorModule.getLoaded(this.shadowRoot)?.renderEditor({
      text,
      labels: {
        field: this.#t('editField'),
        cancel: this.translateAction('actionCancel'),
        submit: this.#t('editSend'),
      },
      isLocked: Boolean(this.pendingBranch),
      onCancel: () => this.#cancelEditing(),
      onSubmit: () => this.#submitEdit(),
    });
  }

  async #startEditing() {
    await editorModule.load();
    this.isEditing = true;
    await this.focusAfterUpdate('textarea');
  }

  #cancelEditing() {
    this.resetState();
    void this.focusAfterUpdate('#edit button');
  }

  /** The editor stays open until the new version replaces `message`, so a rejected edit is not lost. */
  #submitEdit() {
    const { id = '' } = this.message ?? {};
    const text = this.renderRoot.querySelector('textarea')?.value.trim() ?? '';
    void this.createBranch((options) => this.assistant?.edit(id, text, options));
  }
}

defineElement('arcgis-assistant-user-message', ArcgisAssistantUserMessage);

declare global {
  type HTMLArcgisAssistantUserMessageElement = ArcgisAssistantUserMessage;
  interface HTMLElementTagNameMap {
    'arcgis-assistant-user-message': ArcgisAssistantUserMessage;
  }
}
