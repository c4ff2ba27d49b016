import { html, LitElement, nothing } from 'lit';
import { property, query, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { Archive } from '../../src/storage/archive.js';

import { toError } from '../../src/utils/errors.js';
import type { ConversationSummary } from '../../src/storage/stored-conversation.js';

import { defineElement } from '../internal/define-element.js';
import { errorLabels, renderError } from '../errors/render-error.js';
import { emitEvent } from '../internal/emit-event.js';
import { inputStyles } from '../styles/inputs.js';
import { renderIcon } from '../internal/icon.js';
import { closeIcon, plusIcon } from '../internal/icons.js';
import { isComposing } from '../internal/keyboard.js';
import { getElementLocale } from '../internal/element-locale.js';
import { localize } from '../internal/localize.js';
import { controlStyles } from '../styles/controls.js';
import labels from './conversations.labels.js';
import { styles } from './conversations.styles.js';
import { readConversationFile, downloadConversation } from './files.js';
import { ConversationListController } from './list-controller.js';

type EditState = { id: string; action: 'listRename' | 'listDelete' };

const pageSize = 100;

const icons = {
  listClose: closeIcon,
  listImport: 'M12 16V5M8 9l4-4 4 4M5 20h14',
  listRename: 'M4 20l1-4L16 5l3 3L8 19zM14 7l3 3',
  listExport: 'M12 4v11m-4-4 4 4 4-4M5 20h14',
  listDelete: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
};

/**
 * Lists the stored conversations, with actions to open, create, search, rename, delete, export and import.
 *
 * @fires {CustomEvent} arcgisClose - The user opened a conversation or closed the list.
 * @csspart conversations-list - The scroll container.
 */
export class ArcgisAssistantConversations extends LitElement {
  static override styles = [controlStyles, inputStyles, styles];

  /** Called before the current conversation is replaced. Resolving to false cancels the action. */
  @property({ attribute: false }) mayLeave?: () => Promise<boolean>;

  @state() private visibleCount = pageSize;
  @state() private editing?: EditState;
  @state() private error?: Error;
  @query('[type=search]') private searchInput!: HTMLInputElement;
  @query('[type=file]') private fileInput!: HTMLInputElement;

  readonly #translateError = localize(this, errorLabels);
  readonly #t = localize(this, labels);
  readonly #list = new ConversationListController(this, {
    getQuery: () => this.searchInput.value,
    onError: (error) => (this.error = toError(error)),
    onSessionEnd: () => {
      this.editing = undefined;
      this.error = undefined;
      this.searchInput.value = '';
    },
  });

  /** Focuses the heading. Focusing the search field would open the on-screen keyboard. */
  override focus(): void {
    this.renderRoot.querySelector('h3')?.focus({ preventScroll: true });
  }

  protected override firstUpdated() {
    this.focus();
  }

  /** Runs `action` with the archive, and shows its error if it rejects. */
  async #runAction(action: (archive: Archive) => Promise<unknown>) {
    this.error = undefined;
    try {
      const archive = await this.#list.assistant?.archive();
      if (archive) await action(archive);
    } catch (error) {
      this.error = toError(error);
    }
  }

  /** Calls `openConversation` unless `id` is already open, and closes the list on success. */
  #switchConversation(openConversation: (archive: Archive) => Promise<unknown>, id?: string) {
    return this.#runAction(async (archive) => {
      if (id !== this.#list.assistant?.conversation.id) {
        if ((await this.mayLeave?.()) === false) return;
        await openConversation(archive);
      }
      emitEvent(this, 'arcgisClose');
    });
  }

  /** Opens the inline editor, or closes it if `editing` is undefined, and moves focus accordingly. */
  async #setEditing(editing?: EditState) {
    const previous = this.editing;
    this.editing = editing;
    await this.updateComplete;
    const selector = editing
      ? '.editing :is(input, button)'
      : `[data-id="${CSS.escape(previous?.id ?? '')}"] .${previous?.action}`;
    const target = this.renderRoot.querySelector<HTMLElement>(selector) ?? this;
    target.focus();
    if (target instanceof HTMLInputElement) target.select();
  }

  #submitEdit() {
    const { id = '', action } = this.editing ?? {};
    const title = this.renderRoot.querySelector<HTMLInputElement>('.editing input')?.value ?? '';
    return this.#runAction(async (archive) => {
      await (action === 'listDelete' ? archive.delete(id) : archive.rename(id, title));
      await this.#list.refresh();
      await this.#setEditing(undefined);
    });
  }

  #importFile() {
    const [file] = this.fileInput.files ?? [];
    this.fileInput.value = '';
    if (!file) return;
    void this.#switchConversation(async () =>
      this.#list.assistant?.open(await readConversationFile(file)),
    );
  }

  #handleKeyDown(event: KeyboardEvent) {
    const { key, target } = event;
    const isSubmit = key === 'Enter' && (target as Element).matches('.editing input');
    if (isComposing(event) || !(isSubmit || key === 'Escape')) return;
    event.preventDefault();
    event.stopPropagation();
    if (isSubmit) {
      void this.#submitEdit();
    } else if (this.editing) {
      void this.#setEditing(undefined);
    } else if (target === this.searchInput && this.searchInput.value) {
      this.searchInput.value = '';
      void this.#list.refresh();
    } else {
      emitEvent(this, 'arcgisClose');
    }
  }

  protected override render() {
    const { visibleCount } = this;
    const { summaries = [] } = this.#list;
    const isSearch = this.hasUpdated && Boolean(this.searchInput.value.trim());
    const dateFormat = new Intl.DateTimeFormat(getElementLocale(this), {
      dateStyle: 'medium',
      timeStyle: 'short',
    });
    return html`<section aria-labelledby="heading" @keydown=${this.#handleKeyDown}>
      <div class="bar">
        <h3 id="heading" tabindex="-1">${this.#t('listHeading')}</h3>
        <input type="file" accept=".json,application/json" hidden @change=${this.#importFile} />
        ${this.#renderIconButton('listImport', () => this.fileInput.click())}
        ${this.#renderIconButton('listClose', () => emitEvent(this, 'arcgisClose'))}
      </div>
      <button class="new" @click=${() => this.#switchConversation((archive) => archive.create())}>
        ${renderIcon(plusIcon)}${this.#t('listNew')}
      </button>
      <input
        type="search"
        autocomplete="off"
        aria-label=${this.#t('listSearch')}
        placeholder=${this.#t('listSearch')}
        @input=${() => this.#list.refresh()}
      />
      <span class="visually-hidden" role="status">
        ${isSearch ? this.#t('listCount', { count: summaries.length }) : nothing}
      </span>
      ${this.error ? html`<div class="alert" role="alert">${renderError(this.error, this.#translateError)}</div>` : nothing}
      <div class="list" part="conversations-list">
        <ul>
          ${repeat(
            summaries.slice(0, visibleCount),
            ({ id }) => id,
            (summary) =>
              summary.id === this.editing?.id
                ? this.#renderEditor(summary)
                : this.#renderRow(summary, dateFormat),
          )}
        </ul>
        ${
          this.#list.summaries?.length === 0
            ? html`<p class="none">${this.#t(isSearch ? 'listNoMatch' : 'listEmpty')}</p>`
            : nothing
        }
        ${
          summaries.length > visibleCount
            ? html`<button class="more" @click=${this.#showMore}>${this.#t('listMore')}</button>`
            : nothing
        }
      </div>
    </section>`;
  }

  async #showMore() {
    const firstNewRow = this.visibleCount + 1;
    this.visibleCount += pageSize;
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>(`li:nth-child(${firstNewRow}) button`)?.focus();
  }

  #renderRow({ id, title, updatedAt }: ConversationSummary, dateFormat: Intl.DateTimeFormat) {
    const name = title || this.#t('listUntitled');
    const exportFile = async (archive: Archive) =>
      downloadConversation(await archive.read(id), name);
    return html`<li data-id=${id}>
      <button
        class="open"
        aria-current=${id === this.#list.assistant?.conversation.id}
        @click=${() => this.#switchConversation((archive) => archive.open(id), id)}
      >
        <span class="title" dir="auto" title=${name}>${name}</span>
        ${updatedAt ? html`<time>${dateFormat.format(updatedAt)}</time>` : nothing}
      </button>
      ${this.#renderIconButton('listRename', () => this.#setEditing({ id, action: 'listRename' }), name)}
      ${this.#renderIconButton('listExport', () => this.#runAction(exportFile), name)}
      ${this.#renderIconButton('listDelete', () => this.#setEditing({ id, action: 'listDelete' }), name)}
    </li>`;
  }

  #renderEditor({ title }: ConversationSummary) {
    const isDelete = this.editing?.action === 'listDelete';
    const name = title || this.#t('listUntitled');
    const handleSubmitClick = ({ detail: clickCount }: MouseEvent) => {
      // The second click of a double click on Delete must not confirm the deletion.
      if (clickCount < 2) void this.#submitEdit();
    };
    return html`<li class="editing">
      ${
        isDelete
          ? html`<p id="question">${this.#t('listConfirm', { name })}</p>`
          : html`<input dir="auto" aria-label=${this.#t('listName')} .value=${title} />`
      }
      <div class="actions" role="group" aria-labelledby=${isDelete ? 'question' : nothing}>
        <button @click=${() => this.#setEditing(undefined)}>${this.#t('listCancel')}</button>
        <button class="primary ${isDelete ? 'danger' : ''}" @click=${handleSubmitClick}>
          ${this.#t(isDelete ? 'listDelete' : 'listSave')}
        </button>
      </div>
    </li>`;
  }

  #renderIconButton(action: keyof typeof icons, onClick: () => unknown, subject?: string) {
    const label = this.#t(action);
    return html`<button
      class="icon ${action}"
      title=${label}
      aria-label=${subject ? `${label}: ${subject}` : label}
      @click=${onClick}
    >
      ${renderIcon(icons[action])}
    </button>`;
  }
}

defineElement('arcgis-assistant-conversations', ArcgisAssistantConversations);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-conversations': ArcgisAssistantConversations;
  }
}
