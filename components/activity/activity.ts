import { html, LitElement, nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { AgentRun, ToolCall } from '../../src/conversation/types.js';
import { defineElement } from '../internal/define-element.js';
import { renderIcon } from '../internal/icon.js';
import { LazyModule, LazyModuleLoader } from '../internal/lazy-module.js';
import { localize } from '../internal/localize.js';
import { icons } from '../message/icons.js';
import { controlStyles } from '../styles/controls.js';
import labels from './activity.labels.js';
import styles from './activity.styles.js';
import { renderDisclosure } from './disclosure.js';
import type { RunDetails } from './run-details.js';

const runDetailsModule = new LazyModule(() => import('./run-details.js'));

const joinUnique = (values: string[], separator: string) => [...new Set(values)].join(separator);

/** Whether the last call of any tool failed. A failure followed by a successful retry does not count. */
function hasUnresolvedFailure(calls: ToolCall[]): boolean {
  const lastStatusByTool = new Map(calls.map(({ name, status }) => [name, status]));
  return [...lastStatusByTool.values()].includes('failed');
}

/**
 * Summarizes the agents, skills and tool calls of a reply in one line, which expands to the details.
 *
 * @tagname arcgis-assistant-activity
 * @csspart tool-call - One tool call.
 */
export class ArcgisAssistantActivity extends LitElement {
  static override styles = [controlStyles, styles];

  /** The `runs` of the reply. */
  @property({ attribute: false }) runs: AgentRun[] = [];

  /** The id of the first run while expanded, so that another reply starts collapsed. */
  @state() private expandedRunId?: string;

  readonly #t = localize(this, labels);
  readonly #detailsLoader = new LazyModuleLoader(this, runDetailsModule);
  #details?: RunDetails;

  override render() {
    const { runs } = this;
    const steps = runs.flatMap((run) => run.steps);
    const calls = steps.flatMap((step) => step.calls);
    const agentRuns = runs.filter(({ agentId }) => agentId !== 'assistant');
    const agentNames = joinUnique(
      agentRuns.map(({ agentName }) => agentName),
      ', ',
    );
    const summary = this.#renderSummary(agentNames, calls);
    const hasDetails = calls.length > 0 || steps.some(({ reasoning }) => reasoning);
    if (!hasDetails) return agentNames ? html`<div class="line">${summary}</div>` : nothing;

    const runId = runs[0]!.id;
    return renderDisclosure({
      summary,
      renderBody: () => this.#renderDetails(calls),
      isOpen: this.expandedRunId === runId,
      onToggle: (isOpen) => (this.expandedRunId = isOpen ? runId : undefined),
    });
  }

  #renderSummary(agentNames: string, calls: ToolCall[]) {
    const t = this.#t;
    const skillNames = this.runs.flatMap(({ skill }) => skill?.name ?? []);
    const actionNames = joinUnique([...skillNames, ...calls.map(({ name }) => name)], ' · ');
    const hasUnknownOutcome = calls.some(({ status }) => status === 'unknown');
    return html`<b dir="auto">${agentNames || t('activityReasoning')}</b>
      ${actionNames ? html`<span aria-hidden="true">·</span><bdi class="ellipsis">${actionNames}</bdi>` : nothing}
      ${hasUnresolvedFailure(calls) ? html`<span class="failed">${renderIcon(icons.alert)}</span><span class="failed">${t('callFailed')}</span>` : nothing}
      ${hasUnknownOutcome ? html`<span class="unknown">${t('callUnknown')}</span>` : nothing}`;
  }

  #renderDetails(calls: ToolCall[]) {
    const module = this.#detailsLoader.getModule();
    if (module) {
      this.#details ??= new module.RunDetails(this);
      return this.#details.render(this.runs);
    }
    if (!this.#detailsLoader.hasFailed) return nothing;
    // Keeps tool results, including errors, readable while offline.
    return calls.map(({ name, result }) => html`<p dir="auto">${name}: ${result}</p>`);
  }
}

defineElement('arcgis-assistant-activity', ArcgisAssistantActivity);

declare global {
  interface HTMLElementTagNameMap {
    'arcgis-assistant-activity': ArcgisAssistantActivity;
  }
}
