import { formatCount } from '../../utils/text.js';
import { getErrorMessage } from '../../utils/errors.js';
import type { ArcOptions } from '../../node/config/resolve-config.js';
import { formatPath } from '../../node/disk/paths.js';
import { formatProblem } from '../../node/disk/walk.js';
import { readLibrary, type Library } from '../../node/library.js';
import { removeSkill } from '../../node/manage.js';
import { toSkillData, loadSkillDetails } from '../skill-data.js';
import { sanitizeLine } from '../../node/terminal/sanitize.js';
import { formatSkillDetails, toSkillRow } from '../terminal/skill-text.js';
import {
  getBodyHeight,
  renderFrame,
  renderSkillList,
  getPageSize,
  wrapText,
  type TerminalSize,
} from './screen.js';

type View =
  { type: 'list' | 'confirmRemoval' } | { type: 'text'; text: string; scrollOffset: number };

const keyHintsByView = {
  list: [
    '↑↓ move  i details  r reload  d remove  p problems  q quit',
    'i details  r reload  d remove  q quit',
    'i info r reload d del q quit',
  ],
  confirmRemoval: ['y remove (its file stays)  any other key keep', 'y remove  n keep'],
  text: ['↑↓ scroll  i back  q quit'],
};

/** The state of the terminal UI: renders it and updates it for each key press. */
export class SkillBrowser {
  #library: Library;
  #selectedIndex = 0;
  #view: View = { type: 'list' };
  #status = '';

  constructor(private readonly options: ArcOptions) {
    this.#library = readLibrary(options);
  }

  get #selectedSkill() {
    return this.#library.skills[this.#selectedIndex];
  }

  render(size: TerminalSize): string {
    const { skills, problems } = this.#library;
    const view = this.#view;
    const position = skills.length
      ? `${this.#selectedIndex + 1} of ${formatCount(skills.length, 'skill')}`
      : 'no skills';
    let body: string[];
    if (view.type === 'text') body = wrapText(view.text, size).slice(view.scrollOffset);
    else if (skills.length)
      body = renderSkillList(skills.map(toSkillData).map(toSkillRow), this.#selectedIndex, size);
    else body = wrapText('\nAdd some with "arc skills load PATH", then press r.', size);
    const warning =
      problems.length && view.type === 'list'
        ? `${formatCount(problems.length, 'problem')}: press p`
        : '';
    return renderFrame(
      {
        title: `arc · ${position}`,
        body,
        status: this.#status || warning,
        keyHints: keyHintsByView[view.type],
      },
      size,
    );
  }

  /** Resolves to false if `key` quits the UI. */
  async handleKey(key: string, size: TerminalSize): Promise<boolean> {
    const view = this.#view;
    this.#status = '';
    try {
      if (view.type === 'confirmRemoval') await this.#confirmRemoval(key === 'y');
      else if (key === 'q') return false;
      else if (key === 'r') this.#reload();
      else if (view.type !== 'text') await this.#handleListKey(key, size);
      else if (['i', 'p', 'escape', 'return', 'backspace'].includes(key))
        this.#view = { type: 'list' };
      else {
        const height = getBodyHeight(size);
        const maxOffset = wrapText(view.text, size).length - height;
        view.scrollOffset = moveIndex(view.scrollOffset, key, height, maxOffset);
      }
    } catch (error) {
      this.#showText(sanitizeLine(getErrorMessage(error)));
    }
    return true;
  }

  async #handleListKey(key: string, size: TerminalSize) {
    const { skills, problems } = this.#library;
    const skill = this.#selectedSkill;
    if (key === 'p') {
      const lines = problems.map((problem) =>
        formatProblem({ ...problem, path: formatPath(problem.path) }),
      );
      this.#showText(lines.map(sanitizeLine).join('\n\n') || 'Every file was read.');
    } else if (skill && (key === 'i' || key === 'return')) {
      this.#showText(formatSkillDetails(await loadSkillDetails(skill)));
    } else if (skill && (key === 'd' || key === 'delete')) {
      this.#view = { type: 'confirmRemoval' };
      this.#status = `Remove ${skill.name}?`;
    } else {
      const maxIndex = skills.length - 1;
      this.#selectedIndex = moveIndex(this.#selectedIndex, key, getPageSize(size), maxIndex);
    }
  }

  async #confirmRemoval(isConfirmed: boolean) {
    this.#view = { type: 'list' };
    const skill = this.#selectedSkill;
    if (!isConfirmed || !skill) return;
    await removeSkill(skill.name, this.options);
    this.#reload();
    this.#status = `Removed ${skill.name}. "arc skills load" restores it.`;
  }

  #reload() {
    const name = this.#selectedSkill?.name;
    this.#library = readLibrary(this.options);
    const { skills, problems } = this.#library;
    const index = skills.findIndex((skill) => skill.name === name);
    this.#selectedIndex =
      index >= 0 ? index : Math.max(0, Math.min(this.#selectedIndex, skills.length - 1));
    this.#view = { type: 'list' };
    this.#status = `Reloaded ${formatCount(skills.length, 'skill')}, ${formatCount(problems.length, 'problem')}.`;
  }

  #showText(text: string) {
    this.#view = { type: 'text', text, scrollOffset: 0 };
  }
}

function moveIndex(index: number, key: string, pageSize: number, maxIndex: number): number {
  const offsetsByKey: Record<string, number> = {
    up: -1,
    k: -1,
    down: 1,
    j: 1,
    pageup: -pageSize,
    pagedown: pageSize,
    space: pageSize,
    home: -Infinity,
    end: Infinity,
  };
  return Math.max(0, Math.min(maxIndex, index + (offsetsByKey[key] ?? 0)));
}
