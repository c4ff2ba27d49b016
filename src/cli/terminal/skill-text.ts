import colors from 'picocolors';
import { formatPath } from '../../node/disk/paths.js';
import type { SkillData, SkillDetails } from '../skill-data.js';
import { sanitizeLine, sanitizeText } from '../../node/terminal/sanitize.js';
import type { Column } from '../../node/terminal/table.js';

export const skillColumns: Column[] = [
  { title: 'Name', minWidth: 16 },
  { title: 'Description', minWidth: 18 },
  { title: 'Trigger', minWidth: 8 },
  { title: 'Steps', alignRight: true },
];

export const toSkillRow = ({ name, description, triggers, steps }: SkillData) => [
  name,
  description,
  triggers.join(', ') || '-',
  String(steps.length),
];

export function formatSkillDetails(skill: SkillDetails): string {
  const formatField = (label: string, values: string[]) =>
    `${colors.dim(label.padEnd(9))}${sanitizeLine(values.join(', ')) || 'none'}`;
  const formatSection = (title: string, text: string) =>
    text ? ['', colors.bold(title), sanitizeText(text)] : [];
  const steps = skill.steps.map((step, index) => `${index + 1}. ${JSON.stringify(step)}`);
  return [
    colors.bold(sanitizeLine(skill.name)),
    sanitizeText(skill.description),
    '',
    formatField('Trigger', skill.triggers),
    formatField('Tools', skill.allowedTools),
    formatField('Path', [formatPath(skill.path)]),
    ...formatSection('Files', skill.files.join('\n')),
    ...formatSection('Steps', steps.join('\n')),
    ...formatSection('Instructions', skill.instructions),
  ].join('\n');
}
