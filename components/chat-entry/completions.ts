import { html, nothing, type ReactiveController, type ReactiveElement } from 'lit';
import type { Command } from '../../src/assistant/commands.js';
import type { Assistant } from '../../src/composition/assistant.js';
import { normalizeText } from '../../src/utils/words.js';
import { localize } from '../internal/localize.js';
import labels from './completions.labels.js';
import { styles } from './completions.styles.js';

interface CompletionHost extends ReactiveElement {
  assistant?: Pick<Assistant, 'commands'>;
  field: HTMLTextAreaElement;
  inputValue: string;
}

const maxMatches = 50;
const listPadding = 4;

/** Orders the matches of `query`: the exact match, then prefix matches, then substring matches. */
function findMatches(commands: Command[], query: string): Command[] {
  const searchText = normalizeText(query.slice(1));
  const getMatchIndex = ({ text }: Command) => normalizeText(text.slice(1)).indexOf(searchText);
  const getRank = (command: Command) =>
    command.text === query ? -1 : Math.sign(getMatchIndex(command));
  return commands
    .filter((command) => command.text[0] === query[0] && getMatchIndex(command) >= 0)
    .sort((a, b) => getRank(a) - getRank(b))
    .slice(0, maxMatches);
}

/** Lists skills after `/` and agents after `@`. Focus stays in the text field. */
export class CompletionController implements ReactiveController {
  readonly #host;
  readonly #t;
  #commands?: Command[];
  #matches: Command[] = [];
  #activeIndex = 0;
  #query = '';
  #isDismissed = false;

  constructor(host: CompletionHost) {
    this.#host = host;
    this.#t = localize(host, labels);
    host.shadowRoot?.adoptedStyleSheets.push(styles.styleSheet!);
    host.addController(this);
    for (const type of ['focusin', 'focusout'])
      host.renderRoot.addEventListener(type, () => host.requestUpdate());
  }

  /** The id of the highlighted option, while the list is open. */
  get activeId(): string | undefined {
    return this.#matches.length ? `completion-${this.#activeIndex}` : undefined;
  }

  /** The announcement for screen readers. */
  get statusText(): string {
    const count = this.#matches.length;
    return count ? this.#t('completionsCount', { count }) : '';
  }

  hostUpdate(): void {
    const { shadowRoot, field, inputValue } = this.#host;
    const isFocused = shadowRoot?.activeElement === field;
    const query = isFocused && /^[/@]\S*$/.test(inputValue) ? inputValue : '';
    // Reloaded for each new command, since skills and agents can be added or removed.
    if (query && !this.#query) void this.#loadCommands();
    if (query !== this.#query) {
      this.#query = query;
      this.#activeIndex = 0;
      this.#isDismissed = false;
    }
    this.#matches = query && !this.#isDismissed ? findMatches(this.#commands ?? [], query) : [];
    if (this.#activeIndex >= this.#matches.length) this.#activeIndex = 0;
  }

  hostUpdated(): void {
    const option = this.#host.renderRoot.querySelector<HTMLElement>('[aria-selected=true]');
    const list = option?.parentElement;
    if (!option || !list) return;
    // `scrollIntoView` could also scroll the page.
    const minScrollTop = option.offsetTop + option.offsetHeight - list.clientHeight + listPadding;
    const maxScrollTop = option.offsetTop - listPadding;
    list.scrollTop = Math.min(Math.max(list.scrollTop, minScrollTop), maxScrollTop);
  }

  /** Returns true if it handled `event`. */
  handleKeyDown(event: KeyboardEvent): boolean {
    const count = this.#matches.length;
    const activeCommand = this.#matches[this.#activeIndex];
    if (!activeCommand || event.shiftKey || this.#query !== this.#host.inputValue) return false;
    switch (event.key) {
      case 'ArrowDown':
        this.#activeIndex = (this.#activeIndex + 1) % count;
        break;
      case 'ArrowUp':
        this.#activeIndex = (this.#activeIndex + count - 1) % count;
        break;
      case 'Escape':
        this.#isDismissed = true;
        break;
      case 'Enter':
        // Enter sends a command that is already complete.
        if (activeCommand.text === this.#query) return false;
        this.#insertCommand(activeCommand);
        break;
      case 'Tab':
        this.#insertCommand(activeCommand);
        break;
      default:
        return false;
    }
    event.preventDefault();
    event.stopPropagation();
    this.#host.requestUpdate();
    return true;
  }

  render() {
    if (!this.#matches.length) return nothing;
    return html`<ul
      id="completions"
      part="completions"
      role="listbox"
      tabindex="-1"
      aria-label=${this.#t(this.#query[0] === '@' ? 'completionsAgents' : 'completionsSkills')}
      @mousedown=${(event: Event) => event.preventDefault()}
    >
      ${this.#matches.map((command, index) => this.#renderOption(command, index))}
    </ul>`;
  }

  #renderOption(command: Command, index: number) {
    return html`<li
      role="option"
      id="completion-${index}"
      aria-selected=${index === this.#activeIndex}
      @click=${() => this.#insertCommand(command)}
    >
      <b><bdi dir="ltr">${command.text}</bdi></b>
      <span dir="auto">${command.description}</span>
    </li>`;
  }

  async #loadCommands() {
    // A skill that fails to load is reported when a message needs it.
    this.#commands = await this.#host.assistant?.commands().catch(() => []);
    this.#host.requestUpdate();
  }

  #insertCommand({ text }: Command) {
    this.#host.field.value = `${text} `;
    this.#host.inputValue = this.#host.field.value;
  }
}
