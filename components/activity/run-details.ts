import { html, nothing, type ReactiveElement } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { AgentRun, CallStatus, Step, ToolCall } from '../../src/conversation/types.js';
import { toJson } from '../../src/utils/json.js';
import { renderIcon } from '../internal/icon.js';
import { closeIcon } from '../internal/icons.js';
import { localize } from '../internal/localize.js';
import { icons } from '../message/icons.js';
import activityLabels from './activity.labels.js';
import { renderDisclosure } from './disclosure.js';
import detailLabels from './run-details.labels.js';

export { styles } from './run-details.styles.js';

const labels = { ...activityLabels, ...detailLabels };

const clockIcon = 'M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16m0 4v4l2.5 2';
const spinnerIcon = 'M20 12a8 8 0 1 1-8-8';
const blockedIcon = 'M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16M6.5 6.5l11 11';
const bulbIcon = 'M9.5 20h5M9.5 16.5c0-2.5-3.5-3-3.5-7a6 6 0 0 1 12 0c0 4-3.5 4.5-3.5 7z';

const statusDisplays: Record<CallStatus, [labelKey: keyof typeof labels, iconPath: string]> = {
  pending: ['callPending', clockIcon],
  waiting: ['callWaiting', clockIcon],
  running: ['callRunning', spinnerIcon],
  done: ['callDone', icons.check],
  failed: ['callFailed', closeIcon],
  declined: ['callDeclined', blockedIcon],
  cancelled: ['callCancelled', blockedIcon],
  unknown: ['callUnknown', icons.alert],
};

const renderDefinition = (term: string, text: string) =>
  html`<dt>${term}</dt>
    <dd><pre dir="auto" tabindex="0">${text}</pre></dd>`;

/** Renders the expanded activity: the reasoning and tool calls of each run. */
export class RunDetails {
  readonly #t;
  /** Step and call ids. The set is replaced on each change, so that `guard` detects it. */
  #expandedIds = new Set<string>();

  constructor(private readonly host: ReactiveElement) {
    this.#t = localize(host, labels);
  }

  render(runs: AgentRun[]) {
    return html`<div class="runs">${runs.map((run) => this.#renderRun(run, runs.length))}</div>`;
  }

  #renderRun({ agentName, skill, steps }: AgentRun, runCount: number) {
    const skillName = skill && this.#t('activitySkill', { skill: skill.name });
    const title = html`<div class="line run">
      <b>${agentName}</b><span class="ellipsis">${skillName}</span>
    </div>`;
    // One translated label is enough to detect a change of language.
    const dependencies = [this.#expandedIds, this.#t('callDone')];
    return html`${skill || runCount > 1 ? title : nothing}
    ${steps.map((step) => guard([step, ...dependencies], () => this.#renderStep(step)))}`;
  }

  #renderStep({ id, reasoning, calls }: Step) {
    const summary = html`${renderIcon(bulbIcon)}<span class="name"
        >${this.#t('activityReasoning')}</span
      >`;
    // prettier-ignore
    const renderBody = () => html`<p class="reasoning">${reasoning}</p>`;
    return [
      reasoning ? this.#renderItem(id, summary, renderBody) : nothing,
      calls.map((call) => this.#renderCall(call)),
    ];
  }

  #renderCall(call: ToolCall) {
    const { id, name, status, durationMs } = call;
    const [labelKey, iconPath] = statusDisplays[status] ?? statusDisplays.unknown;
    const duration =
      durationMs === undefined
        ? nothing
        : html`<bdi class="note">${this.#formatDuration(durationMs)}</bdi>`;
    const summary = html`<span class="status ${status}">${renderIcon(iconPath)}</span>
      <span class="name ellipsis"><code>${name}</code></span>
      <span class=${status === 'done' ? 'visually-hidden' : 'note'}>${this.#t(labelKey)}</span>
      ${duration}`;
    return this.#renderItem(id, summary, () => this.#renderCallBody(call), 'tool-call');
  }

  #renderCallBody({ args, brokenArgs, editedArgs, result }: ToolCall) {
    const argumentsLabel = this.#t(editedArgs ? 'activityEditedArguments' : 'activityArguments');
    return html`<dl>
      ${renderDefinition(argumentsLabel, brokenArgs ?? toJson(editedArgs ?? args, null, 2))}
      ${result ? renderDefinition(this.#t('activityResult'), result) : nothing}
    </dl>`;
  }

  #renderItem(id: string, summary: unknown, renderBody: () => unknown, part?: string) {
    const onToggle = (isOpen: boolean) => {
      this.#expandedIds = new Set(this.#expandedIds);
      if (isOpen) this.#expandedIds.add(id);
      else this.#expandedIds.delete(id);
      this.host.requestUpdate();
    };
    const isOpen = this.#expandedIds.has(id);
    return renderDisclosure({ summary, renderBody, isOpen, onToggle, part });
  }

  #formatDuration(durationMs: number) {
    return durationMs < 1000
      ? this.#t('activityMilliseconds', { time: Math.round(durationMs) })
      : this.#t('activitySeconds', { time: (durationMs / 1000).toFixed(1) });
  }
}
