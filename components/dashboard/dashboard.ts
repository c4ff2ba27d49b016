import { html, LitElement, nothing } from 'lit';
import { state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import type { ServerMessage, Snapshot } from '../../src/cli/dashboard/protocol.js';
import type { SkillData, SkillDetails } from '../../src/cli/skill-data.js';
import { tokenizeWords } from '../../src/utils/words.js';
import { formatCount } from '../../src/utils/text.js';
import { defineElement } from '../internal/define-element.js';
import { controlStyles } from '../styles/controls.js';
import { themeStyles } from '../styles/theme.js';
import { ConnectionController } from './connection-controller.js';
import { styles } from './dashboard.styles.js';
import { renderSkillDetails, renderLoadErrors, renderSkillSummary } from './skill-views.js';

const noticeDurationMs = 6000;
const statusLabels = {
  connecting: 'Connecting…',
  live: 'Live',
  offline: 'Reconnecting…',
  unauthorized: 'Locked',
};

/** The page of `arc dashboard`. */
export class ArcDashboard extends LitElement {
  static override styles = [themeStyles, controlStyles, styles];

  @state() private snapshot?: Snapshot;
  @state() private details?: SkillDetails;
  @state() private query = '';
  @state() private selectedName = '';
  @state() private notice = '';
  /** Captured when the dialog opens, because the list can change while it is open. */
  @state() private nameToRemove = '';

  readonly #connection = new ConnectionController(this, (message) => this.#handleMessage(message));
  #searchTextCache = new Map<SkillData, string>();
  #subscribedName = '';
  #noticeTimer?: number;

  #handleMessage(message: ServerMessage) {
    switch (message.type) {
      case 'details':
        this.details = message.skill;
        break;
      case 'notice':
        this.notice = message.text;
        clearTimeout(this.#noticeTimer);
        this.#noticeTimer = window.setTimeout(() => (this.notice = ''), noticeDurationMs);
        break;
      default:
        this.snapshot = message;
        this.#searchTextCache = new Map();
        // After a reconnection, the server no longer knows which skill is selected.
        this.#subscribedName = '';
    }
  }

  #getMatchingSkills(): SkillData[] {
    const words = tokenizeWords(this.query);
    const getSearchText = (skill: SkillData) => {
      const { name, description, triggers, allowedTools } = skill;
      const text =
        this.#searchTextCache.get(skill) ??
        tokenizeWords([name, description, triggers, allowedTools].join()).join(' ');
      this.#searchTextCache.set(skill, text);
      return text;
    };
    return (
      this.snapshot?.skills.filter((skill) =>
        words.every((word) => getSearchText(skill).includes(word)),
      ) ?? []
    );
  }

  #getSelectedSkill(matching = this.#getMatchingSkills()): SkillData | undefined {
    return matching.find(({ name }) => name === this.selectedName) ?? matching[0];
  }

  #querySelector<T extends HTMLElement>(selector: string) {
    return this.renderRoot.querySelector<T>(selector);
  }

  override updated() {
    const name = this.#getSelectedSkill()?.name;
    if (name && name !== this.#subscribedName) this.#connection.send({ type: 'select', name });
    this.#subscribedName = name ?? '';
  }

  async #selectSkill(name: string, focusSelector: string) {
    this.selectedName = name;
    await this.updateComplete;
    this.#querySelector('article')?.scrollTo(0, 0);
    this.#querySelector(focusSelector)?.focus();
  }

  #handleSearch(event: Event) {
    this.query = (event.target as HTMLInputElement).value;
    this.#querySelector('.skills')?.scrollTo(0, 0);
  }

  /** Roving tabindex: the list is one tab stop, and the arrow keys move the selection. */
  #handleListKeyDown(event: KeyboardEvent) {
    const skills = this.#getMatchingSkills();
    const selected = this.#getSelectedSkill(skills);
    const index = selected ? skills.indexOf(selected) : -1;
    const indexByKey = {
      ArrowDown: index + 1,
      ArrowUp: index - 1,
      Home: 0,
      End: skills.length - 1,
    };
    const next = skills[indexByKey[event.key as keyof typeof indexByKey] ?? -1];
    if (!next) return;
    event.preventDefault();
    void this.#selectSkill(next.name, '[aria-current=true]');
  }

  async #openRemoveDialog(name: string) {
    this.nameToRemove = name;
    await this.updateComplete;
    this.#querySelector<HTMLDialogElement>('dialog')?.showModal();
  }

  #closeRemoveDialog(isConfirmed: boolean) {
    this.#querySelector<HTMLDialogElement>('dialog')?.close();
    if (!isConfirmed) return;
    this.#connection.send({ type: 'remove', name: this.nameToRemove });
    this.#querySelector('input')?.focus();
  }

  #restoreSkill(name: string) {
    this.#connection.send({ type: 'restore', name });
    void this.#selectSkill(name, 'input');
  }

  override render() {
    const { status } = this.#connection;
    return html`
      <header>
        <h1><span class="logo">arc</span> Skills</h1>
        <span class="status ${status}" role="status">${statusLabels[status]}</span>
        <button
          ?disabled=${status !== 'live'}
          @click=${() => this.#connection.send({ type: 'reload' })}
        >
          Reload
        </button>
      </header>
      <main>
        ${
          status === 'unauthorized'
            ? html`<p class="empty">
                This URL lacks the right token. Open the full URL that
                <code>arc dashboard</code> printed.
              </p>`
            : this.snapshot && this.#renderLibrary(this.snapshot)
        }
        <div class="notice" role="status">
          ${this.notice ? html`<p>${this.notice}</p>` : nothing}
        </div>
      </main>
      <dialog aria-labelledby="question" aria-describedby="outcome">
        <h2 id="question">Remove ${this.nameToRemove}?</h2>
        <p id="outcome">
          Agents can no longer use it. Its file stays on disk, and you can restore it here.
        </p>
        <div class="actions">
          <button autofocus @click=${() => this.#closeRemoveDialog(false)}>Keep</button>
          <button
            class="primary danger"
            ?disabled=${status !== 'live'}
            @click=${() => this.#closeRemoveDialog(true)}
          >
            Remove skill
          </button>
        </div>
      </dialog>
    `;
  }

  #renderLibrary(snapshot: Snapshot) {
    const skills = this.#getMatchingSkills();
    const selected = this.#getSelectedSkill(skills);
    const total = formatCount(snapshot.skills.length, 'skill');
    return html`
      <nav aria-label="Skills">
        <input
          type="search"
          aria-label="Search skills"
          placeholder="Search names, triggers and tools"
          @input=${this.#handleSearch}
        />
        <p class="count" role="status">${this.query ? `${skills.length} of ${total}` : total}</p>
        ${renderLoadErrors(snapshot)}
        <ul class="skills" @keydown=${this.#handleListKeyDown}>
          ${repeat(
            skills,
            ({ name }) => name,
            (skill) =>
              html`<li>
                <button
                  aria-current=${skill === selected}
                  tabindex=${skill === selected ? 0 : -1}
                  @click=${() => this.#selectSkill(skill.name, 'article h2')}
                >
                  ${renderSkillSummary(skill)}
                </button>
              </li>`,
          )}
        </ul>
        ${this.#renderRemoved(snapshot)}
      </nav>
      ${
        selected
          ? this.#renderSkill(selected, snapshot)
          : html`<p class="empty">
              ${
                snapshot.skills.length
                  ? 'No skill matches.'
                  : html`No skills yet. Run <code>arc skills load PATH</code>, and they appear here.`
              }
            </p>`
      }
    `;
  }

  #renderSkill(skill: SkillData, snapshot: Snapshot) {
    return html`<article aria-labelledby="skill">
      <div class="title">
        <h2 id="skill" tabindex="-1">${skill.name}</h2>
        <button
          class="remove"
          ?disabled=${this.#connection.status !== 'live'}
          @click=${() => this.#openRemoveDialog(skill.name)}
        >
          Remove
        </button>
      </div>
      ${renderSkillDetails(skill, this.details?.path === skill.path ? this.details : undefined, snapshot)}
    </article>`;
  }

  #renderRemoved({ removed }: Snapshot) {
    if (!removed.length) return nothing;
    return html`<details class="removed">
      <summary>${removed.length} removed</summary>
      <ul>
        ${removed.map(
          ({ name }) =>
            html`<li>
              <span>${name}</span>
              <button
                aria-label="Restore ${name}"
                ?disabled=${this.#connection.status !== 'live'}
                @click=${() => this.#restoreSkill(name)}
              >
                Restore
              </button>
            </li>`,
        )}
      </ul>
    </details>`;
  }
}

defineElement('arc-dashboard', ArcDashboard);
