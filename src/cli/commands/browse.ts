import { getTrustNotice } from '../../node/config/resolve-config.js';
import { readLibrary } from '../../node/library.js';
import { toSkillData, loadSkillDetails } from '../skill-data.js';
import { printNotice, printResult } from '../terminal/output.js';
import { formatSkillDetails, skillColumns, toSkillRow } from '../terminal/skill-text.js';
import { formatTable } from '../../node/terminal/table.js';
import type { CommonOptions } from './options.js';

export function runListCommand(options: CommonOptions & { removed?: boolean }): void {
  const library = readLibrary(options);
  const { problems, clashes, config } = library;
  const skills = (options.removed ? library.removed : library.skills).map(toSkillData);
  printResult(options, { skills, clashes, problems }, () => {
    if (options.removed) {
      const rows = skills.map(({ name, path }) => [name, path]);
      return rows.length
        ? formatTable([{ title: 'Name' }, { title: 'Path' }], rows, Infinity)
        : 'No skill has been removed.';
    }
    return skills.length
      ? formatTable(skillColumns, skills.map(toSkillRow))
      : 'No skills yet. Add some with "arc skills load PATH" or "arc skills new NAME".';
  });
  const notice = getTrustNotice(config);
  if (notice) printNotice(notice);
}

export async function runInfoCommand(name: string, options: CommonOptions): Promise<void> {
  const { getSkillByName } = await import('../../node/manage.js');
  const details = await loadSkillDetails(getSkillByName(readLibrary(options), name));
  printResult(options, { ...details }, () => formatSkillDetails(details));
}
