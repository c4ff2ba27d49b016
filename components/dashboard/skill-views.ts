import { html, nothing } from 'lit';
import type { Snapshot } from '../../src/cli/dashboard/protocol.js';
import { formatCount } from '../../src/utils/text.js';
import type { SkillData, SkillDetails } from '../../src/cli/skill-data.js';
import type { SkillStep } from '../../src/skills/skill.js';

const renderChips = (values: string[], kind = '') =>
  values.map((value) => html`<span class="chip ${kind}">${value}</span> `);

export const renderSkillSummary = ({ name, description, triggers, steps }: SkillData) => html`
  <span class="name">${name}</span>
  <span class="description">${description}</span>
  <span class="chips">
    ${triggers.length ? html`<span class="visually-hidden">Triggers:</span>` : nothing}
    ${renderChips(triggers.slice(0, 3), 'trigger')}
    ${triggers.length > 3 ? renderChips([`+${triggers.length - 3}`], 'trigger') : nothing}
    ${steps.length ? renderChips([formatCount(steps.length, 'step')]) : nothing}
  </span>
`;

function renderStep({ tool, action, args, ...guidance }: SkillStep) {
  const fields = Object.entries({ ...(tool && action && { action }), ...guidance, ...args });
  return html`<li>
    <strong>${tool ?? action}</strong>
    ${fields.map(
      ([key, value]) =>
        html`<div>
          <span class="key">${key}</span>
          <code>${typeof value === 'string' ? value : JSON.stringify(value)}</code>
        </div>`,
    )}
  </li>`;
}

/** `details` is undefined until the server has responded to the selection. */
export function renderSkillDetails(
  skill: SkillData,
  details: SkillDetails | undefined,
  { clashes }: Snapshot,
) {
  const none = html`<span class="key">None</span>`;
  const nameClashes = clashes.filter(({ used }) => used === skill.path);
  return html`
    <p class="lead">${skill.description}</p>
    <dl>
      <dt>Trigger</dt>
      <dd>${skill.triggers.length ? renderChips(skill.triggers, 'trigger') : none}</dd>
      <dt>Tools</dt>
      <dd>${skill.allowedTools.length ? renderChips(skill.allowedTools) : none}</dd>
      <dt>Path</dt>
      <dd><code>${skill.path}</code></dd>
      ${nameClashes.map(
        (clash) =>
          html`<dt>Hides</dt>
            <dd><code>${clash.hidden}</code></dd>`,
      )}
      ${
        details?.files.length
          ? html`<dt>Files</dt>
              <dd>${renderChips(details.files)}</dd>`
          : nothing
      }
    </dl>
    ${
      skill.steps.length
        ? html`<h3>Steps</h3>
            <ol class="steps">
              ${skill.steps.map(renderStep)}
            </ol>`
        : nothing
    }
    ${
      details?.instructions
        ? html`<h3>Instructions</h3>
            <pre>${details.instructions}</pre>`
        : nothing
    }
  `;
}

export function renderLoadErrors({ problems }: Snapshot) {
  if (!problems.length) return nothing;
  return html`<details class="load-errors">
    <summary>${formatCount(problems.length, 'file')} could not be read</summary>
    <ul>
      ${problems.map(
        ({ path, line, reason }) =>
          html`<li><code>${path}${line ? `:${line}` : ''}</code><br />${reason}</li>`,
      )}
    </ul>
  </details>`;
}
