import { consume } from '@lit/context';
import { html, nothing, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { Assistant, BranchOptions } from '../../src/composition/assistant.js';
import { toError } from '../../src/utils/errors.js';
import type { ChatMessage, Fork } from '../../src/conversation/types.js';
import { renderIconButton } from '../internal/icon-button.js';
import { assistantContext } from '../internal/context.js';
import { emitEvent } from '../internal/emit-event.js';
import { LazyModule } from '../internal/lazy-module.js';
import { localize } from '../internal/localize.js';
import { ReadyElement } from '../internal/ready-element.js';
import { getUndoableReplies } from '../undo-offer/undoable.js';
import labels from './actions.labels.js';
import { icons } from './icons.js';
import type { UndoChoice } from './undo-prompt.js';

type BranchAction = (options: BranchOptions) => unknown;

const copiedDurationMs = 2000;
const undoPromptModule = new LazyModule(() => import('./undo-prompt.js'));

/** Base class of the user and assistant messages: copying, version switching and branching. */
export abstract class MessageBase<Message extends ChatMessage> extends ReadyElement {
  /** The message to render. */
  @property({ attribute: false }) message?: Message;
  /** The text to render if `message` is not set. */
  @property() content?: string;
  /** The versions of the message, as returned by `forkAt`. */
  @property({ attribute: false }) fork?: Fork;
  /** Shows a Copy button if the Clipboard API is available. */
  @property({ attribute: 'copy-enabled', type: Boolean }) copyEnabled = false;

  @consume({ context: assistantContext, subscribe: true })
  @state()
  protected assistant?: Assistant;

  @state() private isCopied = false;
  /** The action that runs once the user answers the undo prompt. */
  @state() protected pendingBranch?: BranchAction;

  protected readonly translateAction = localize(this, labels);

  protected override willUpdate(changed: PropertyValues): void {
    const previous = changed.get('message') as Message | undefined;
    if (previous && previous.id !== this.message?.id) this.resetState();
  }

  /** Clears UI state. Called when `message` is replaced by one with another id. */
  protected resetState(): void {
    this.isCopied = false;
    this.pendingBranch = undefined;
  }

  /** Runs `action`, and fires `arcgisError` if it throws or rejects. */
  protected async runAction(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      emitEvent(this, 'arcgisError', toError(error));
    }
  }

  protected async focusAfterUpdate(selector: string): Promise<void> {
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>(selector)?.focus();
  }

  /** Runs `action`, which replaces this message. Prompts first if a replaced reply can be undone. */
  protected createBranch(action: BranchAction): Promise<void> {
    const messages = this.assistant?.messages ?? [];
    const replaced = messages.slice(messages.findLastIndex(({ id }) => id === this.message?.id));
    const canUndo = getUndoableReplies({ messages: replaced }).length > 0;
    if (!canUndo) return this.runAction(() => action({}));
    return this.runAction(async () => {
      await undoPromptModule.load();
      this.pendingBranch = action;
      await this.focusAfterUpdate('.offer');
    });
  }

  /** `triggerSelector` selects the control that receives focus when the prompt closes. */
  protected renderUndoPrompt(triggerSelector: string) {
    const action = this.pendingBranch;
    if (!action) return nothing;
    const handleChoice = async (choice: UndoChoice) => {
      this.pendingBranch = undefined;
      // Focus must be inside the message when the turn starts, for the transcript to restore it.
      await this.focusAfterUpdate(triggerSelector);
      if (choice !== 'cancel') await this.runAction(() => action({ undo: choice === 'undo' }));
    };
    const module = undoPromptModule.getLoaded(this.shadowRoot);
    return module?.renderUndoPrompt(this.translateAction, handleChoice);
  }

  protected renderCopyButton(text: string | undefined) {
    if (!this.copyEnabled || !text || !navigator.clipboard) return nothing;
    const copyText = async () => {
      await navigator.clipboard.writeText(text);
      this.isCopied = true;
      setTimeout(() => (this.isCopied = false), copiedDurationMs);
    };
    return renderIconButton(
      this.translateAction(this.isCopied ? 'actionCopied' : 'actionCopy'),
      this.isCopied ? icons.check : icons.copy,
      () => this.runAction(copyText),
    );
  }

  protected renderVersionSwitcher() {
    const { fork, message, translateAction: t } = this;
    if (!fork || fork.tails.length < 2 || !message) return nothing;
    const renderButton = (label: string, iconPath: string, version: number) =>
      renderIconButton(label, iconPath, () => this.assistant?.showBranch(message.id, version), {
        unavailable: !fork.tails[version],
      });
    return html`<div class="versions">
      ${renderButton(t('versionPrevious'), icons.previous, fork.index - 1)}
      <span>${t('versionCount', { index: fork.index + 1, count: fork.tails.length })}</span>
      ${renderButton(t('versionNext'), icons.next, fork.index + 1)}
    </div>`;
  }
}
