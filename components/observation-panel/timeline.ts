import { html, nothing, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Usage } from '../../src/conversation/types.js';
import type { Translate } from '../internal/localize.js';
import { buildSections, type TraceLabelKey } from './sections.js';
import type { TraceEntry, TraceTurn } from './trace-types.js';

const kindLabels: Record<TraceEntry['kind'], TraceLabelKey> = {
  route: 'traceKindRoute',
  agent: 'traceKindAgent',
  skill: 'traceKindSkill',
  model: 'traceKindModel',
  tool: 'traceKindTool',
  question: 'traceKindQuestion',
  wait: 'traceKindWait',
  log: 'traceKindLog',
  problem: 'traceKindProblem',
};

const reasonLabels: Record<NonNullable<TraceEntry['reason']>, TraceLabelKey> = {
  command: 'traceWhyCommand',
  pinned: 'traceWhyPinned',
  'only-agent': 'traceWhyOnlyAgent',
  'only-skill': 'traceWhyOnlySkill',
  trigger: 'traceWhyTrigger',
  embedding: 'traceWhyEmbedding',
  model: 'traceWhyModel',
  'follow-up': 'traceWhyFollowUp',
  'no-agents': 'traceWhyNoAgents',
};

const statusLabels: Record<string, TraceLabelKey | undefined> = {
  failed: 'traceFailed',
  declined: 'traceDeclined',
  cancelled: 'traceStopped',
  stopped: 'traceStopped',
  interrupted: 'traceStopped',
};

/** Renders traced turns. Collapsed content is not rendered, because one request can be 1 MB. */
export class Timeline {
  readonly #expandedItems = new WeakMap<object, boolean>();
  #language = 'en';

  constructor(
    private readonly t: Translate<TraceLabelKey>,
    private readonly requestUpdate: () => void,
  ) {}

  /** Renders `turns` newest first. Only the newest is expanded by default. */
  render(turns: TraceTurn[], language: string) {
    this.#language = language;
    return repeat(
      turns.toReversed(),
      (turn) => turn,
      (turn, index) => this.#renderTurn(turn, index === 0),
    );
  }

  #renderTurn(turn: TraceTurn, isNewest: boolean) {
    const { entries, title } = turn;
    const countEntries = (kind: string) => entries.filter((entry) => entry.kind === kind).length;
    const usages = entries.flatMap(({ usage }) => usage ?? []);
    const sumTokens = (key: keyof Usage) => usages.reduce((total, usage) => total + usage[key], 0);
    const usage = {
      inputTokens: sumTokens('inputTokens'),
      outputTokens: sumTokens('outputTokens'),
    };
    const totals = this.t('traceTotals', {
      models: countEntries('model'),
      tools: countEntries('tool'),
    });
    const summary = html`<span class="title"><bdi>${title}</bdi></span>
      ${this.#renderDuration(turn)}${this.#renderNotes(turn, [totals, usages.length > 0 && this.#formatUsage(usage)])}`;
    const renderEntries = () =>
      html`<ol>
        ${repeat(
          entries,
          (entry) => entry,
          (entry) => html`<li class=${entry.kind}>${this.#renderEntry(entry, turn)}</li>`,
        )}
      </ol>`;
    return this.#renderDisclosure(turn, isNewest, summary, renderEntries);
  }

  #renderEntry(entry: TraceEntry, turn: TraceTurn) {
    const { kind, name, reason, usage, purpose, details } = entry;
    const summary = html`<span class="title">
        <span class="kind">${this.t(kindLabels[kind])}</span> <bdi>${name}</bdi>
      </span>
      ${this.#renderDuration(entry)}
      ${this.#renderNotes(entry, [
        reason && this.t(reasonLabels[reason]),
        purpose === 'routing' && this.t('traceRouting'),
        usage && this.#formatUsage(usage),
      ])}
      ${this.#renderTimeBar(entry, turn)}`;
    if (reason || (details && !Object.keys(details).length))
      return html`<div class="row">${summary}</div>`;
    return this.#renderDisclosure(entry, false, summary, () => this.#renderDetails(entry));
  }

  #renderDetails(entry: TraceEntry) {
    const { details, url, firstTokenMs } = entry;
    return html`<div class="details">
      ${url ? html`<p class="note"><bdi>POST ${url}</bdi></p>` : nothing}
      ${
        firstTokenMs
          ? html`<p class="note">
              ${this.t('traceFirstToken', { time: this.#formatDuration(firstTokenMs) })}
            </p>`
          : nothing
      }
      ${details ? nothing : html`<p class="note">${this.t('traceDropped')}</p>`}
      ${repeat(
        buildSections(entry),
        ({ label }) => label,
        ({ label, text, isCollapsed: folded }) =>
          html`<details ?open=${!folded}>
            <summary>${this.t(label)}</summary>
            <pre tabindex="0" dir="ltr">${text}</pre>
          </details>`,
      )}
    </div>`;
  }

  #renderDisclosure(
    item: TraceTurn | TraceEntry,
    isOpenByDefault: boolean,
    summary: unknown,
    renderBody: () => TemplateResult,
  ) {
    const isOpen = this.#expandedItems.get(item) ?? isOpenByDefault;
    const handleToggle = ({ target }: Event) => {
      const { open } = target as HTMLDetailsElement;
      if (open === isOpen) return;
      this.#expandedItems.set(item, open);
      this.requestUpdate();
    };
    return html`<details
      class=${'entries' in item ? 'turn' : nothing}
      ?open=${isOpen}
      @toggle=${handleToggle}
    >
      <summary>${summary}</summary>
      ${isOpen ? renderBody() : nothing}
    </details>`;
  }

  #renderNotes({ status = 'done' }: TraceTurn | TraceEntry, notes: (string | false | undefined)[]) {
    const statusLabel = statusLabels[status];
    const texts = notes.filter(Boolean);
    if (!statusLabel && !texts.length) return nothing;
    return html`<span class="note">
      ${statusLabel ? html`<span class=${status}>${this.t(statusLabel)}</span>` : nothing}
      ${texts.map((text) => html`<span>${text}</span>`)}
    </span>`;
  }

  #renderDuration({ start, end }: TraceTurn | TraceEntry) {
    if (end === start) return nothing;
    const text = end ? this.#formatDuration(end - start) : this.t('traceRunning');
    return html`<span class="time">${text}</span>`;
  }

  /** Renders a bar for the entry's start and duration, relative to `turn`. */
  #renderTimeBar({ start, end }: TraceEntry, turn: TraceTurn) {
    if (end === start) return nothing;
    const turnEnd = turn.end ?? performance.now();
    const toPercent = (ms: number) => (100 * ms) / (turnEnd - turn.start || 1);
    const width = Math.max(1, toPercent((end ?? turnEnd) - start));
    const left = Math.max(0, Math.min(100 - width, toPercent(start - turn.start)));
    return html`<svg class="span" aria-hidden="true">
      <rect x="${left}%" width="${width}%" height="100%" rx="2" />
    </svg>`;
  }

  #formatDuration(ms: number) {
    const isSubsecond = ms < 1000;
    return (isSubsecond ? ms : ms / 1000).toLocaleString(this.#language, {
      style: 'unit',
      unit: isSubsecond ? 'millisecond' : 'second',
      unitDisplay: 'short',
      maximumFractionDigits: isSubsecond ? 0 : 1,
    });
  }

  #formatUsage({ inputTokens, outputTokens }: Usage) {
    const formatCount = (count: number) => count.toLocaleString(this.#language);
    return this.t('traceTokens', {
      input: formatCount(inputTokens),
      output: formatCount(outputTokens),
    });
  }
}
