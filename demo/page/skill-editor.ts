import { parseSkill, skillToJson, type Skill, type SkillAgent } from 'assistant-shell';
import type { ArcgisAssistant } from 'assistant-shell/components';
import { dump } from 'js-yaml';
import { html, LitElement, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import { suggestedPrompts } from './prompts.js';

/** A skill in the editor. `current` is the version that its agent is using. */
interface Draft {
  agent: SkillAgent;
  original: Skill;
  current: Skill;
  text: string;
  error?: string;
}

const initialSkillName = 'places-within';

const getDraftKey = ({ agent, original }: Draft) =>
  JSON.stringify([agent.id, original.name, original.path]);

function toMarkdown(skill: Skill): string {
  const { instructions, ...frontMatter } = JSON.parse(skillToJson(skill));
  return `---\n${dump(frontMatter, { flowLevel: 1, lineWidth: -1 })}---\n\n${instructions}\n`;
}

/** Edits the skills of running agents. A change lasts until the page closes, and touches no file. */
@customElement('demo-skill-editor')
export class SkillEditor extends LitElement {
  @property({ attribute: false }) assistant?: ArcgisAssistant;
  @property({ attribute: false }) agents: SkillAgent[] = [];
  @state() private drafts: Draft[] = [];
  @state() private selectedKey?: string;

  /** The page's own styles apply. */
  protected override createRenderRoot() {
    return this;
  }

  protected override willUpdate(changed: PropertyValues) {
    if (!changed.has('agents')) return;
    this.#syncDrafts();
    // Deferred by a microtask, so that the editor's own unregister and register have both run.
    for (const { registry } of this.agents)
      registry.subscribe(() => queueMicrotask(() => this.#syncDrafts()));
  }

  /** Rebuilds the drafts, since files, `arc` and learning also change the registries. */
  #syncDrafts() {
    this.drafts = this.agents.flatMap((agent) =>
      agent.registry.list().map(
        (skill) =>
          this.drafts.find((draft) => draft.agent === agent && draft.current === skill) ?? {
            agent,
            original: skill,
            current: skill,
            text: toMarkdown(skill),
          },
      ),
    );
  }

  #registerDraft(draft: Draft, skill: Skill) {
    const { registry } = draft.agent;
    const existingSkill = registry.get(skill.name);
    if (existingSkill && existingSkill !== draft.current)
      throw new Error(`${draft.agent.name} already has a skill named ${skill.name}.`);
    if (!existingSkill) registry.unregister(draft.current.name);
    draft.current = registry.register(skill);
    draft.error = undefined;
  }

  async #handleEdit(draft: Draft, text: string) {
    draft.text = text;
    try {
      // The path lets the Vite plugin remove this copy when the file is removed.
      const { files, loadTools, path, learned } = draft.original;
      const skill = await parseSkill(text, { path: 'SKILL.md' });
      if (draft.text === text)
        this.#registerDraft(draft, { ...skill, files, loadTools, path, learned });
    } catch (error) {
      if (draft.text === text) draft.error = (error as Error).message;
    }
    this.requestUpdate();
  }

  #handleSubmit(event: SubmitEvent) {
    event.preventDefault();
    const request = new FormData(event.target as HTMLFormElement).get('request');
    void this.assistant?.submitMessage(`${request}`);
  }

  override render() {
    const draft =
      this.drafts.find((candidate) => getDraftKey(candidate) === this.selectedKey) ??
      this.drafts.find(({ original }) => original.name === initialSkillName) ??
      this.drafts[0];
    if (!draft) return nothing;
    const originalText = toMarkdown(draft.original);
    const isEdited = draft.text !== originalText;
    const getInputValue = (event: Event) => (event.target as HTMLInputElement).value;
    return html`
      <div class="row">
        <h2>Skill</h2>
        <select
          aria-label="Skill"
          @change=${(event: Event) => (this.selectedKey = getInputValue(event))}
        >
          ${this.drafts.map(
            (candidate) => html`
              <option value=${getDraftKey(candidate)} .selected=${live(candidate === draft)}>
                ${candidate.current.name} · ${candidate.agent.name}
              </option>
            `,
          )}
        </select>
        <button ?disabled=${!isEdited} @click=${() => this.#handleEdit(draft, originalText)}>
          Reset
        </button>
      </div>
      <textarea
        aria-label="Skill file"
        aria-describedby="skill-state"
        aria-invalid=${Boolean(draft.error)}
        spellcheck="false"
        .value=${live(draft.text)}
        @input=${(event: Event) => this.#handleEdit(draft, getInputValue(event))}
      ></textarea>
      <p id="skill-state" role="status" class=${draft.error ? 'error' : 'hint'}>
        ${draft.error ?? (isEdited ? 'Your version is live.' : 'Changes go live as you type.')}
      </p>
      <form class="row" @submit=${this.#handleSubmit}>
        <input
          name="request"
          aria-label="Request to try"
          required
          value=${suggestedPrompts[0] ?? ''}
        />
        <button class="primary" ?disabled=${Boolean(draft.error)}>Try it</button>
      </form>
    `;
  }
}
