import { parseJson, toJson } from '../../src/utils/json.js';
import type { ModelMessage, ModelRequest } from '../../src/models/chat-model.js';
import type labels from './observation-panel.labels.js';
import type { DetailName, TraceEntry } from './trace-types.js';

export type TraceLabelKey = keyof typeof labels;

export interface Section {
  label: TraceLabelKey;
  text: string;
  /** Whether the section starts collapsed. */
  isCollapsed?: boolean;
}

const detailLabels: [DetailName, TraceLabelKey][] = [
  ['task', 'traceTask'],
  ['context', 'traceContext'],
  ['question', 'traceKindQuestion'],
  ['arguments', 'traceArguments'],
  ['refused', 'traceRefused'],
  ['answer', 'traceAnswer'],
  ['edited', 'traceEdited'],
  ['reasoning', 'traceReasoning'],
  ['reply', 'traceReply'],
  ['result', 'traceResult'],
  ['message', 'traceMessage'],
];

function formatMessage(message: ModelMessage): string {
  const author = message.role === 'tool' ? `tool ${message.name}` : message.role;
  const calls = message.role === 'assistant' ? (message.calls ?? []) : [];
  const images = message.role === 'user' ? (message.images ?? []) : [];
  const callLines = calls.map(({ name, args }) => `${name}(${toJson(args)})`);
  return [`[${author}]`, message.content, ...callLines, ...images].filter(Boolean).join('\n');
}

/** Returns the non-empty detail sections of an entry. A model request appears both by field and verbatim. */
export function buildSections({ details = {} }: TraceEntry): Section[] {
  const { system, messages, tools } = (parseJson(details.request ?? '') ??
    {}) as Partial<ModelRequest>;
  const toolLines = tools?.map(({ name, description }) => `${name}: ${description}`);
  const sections: (Omit<Section, 'text'> & { text?: string })[] = [
    { label: 'traceSystem', text: system },
    { label: 'traceMessages', text: messages?.map(formatMessage).join('\n\n') },
    { label: 'traceTools', text: toolLines?.join('\n'), isCollapsed: true },
    { label: 'traceSent', text: details.sent ?? details.request, isCollapsed: true },
    ...detailLabels.map(([name, label]) => ({ label, text: details[name] })),
  ];
  return sections.filter((section): section is Section => Boolean(section.text));
}
