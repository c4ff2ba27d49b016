import { createInterface } from 'node:readline/promises';
import { AssistantError } from '../../utils/errors.js';
import { updateConfig } from '../../node/config/config-file.js';
import { getHomePaths, resolveConfig } from '../../node/config/resolve-config.js';
import { formatProblem } from '../../node/disk/walk.js';
import { printNotice, printResult } from '../terminal/output.js';
import { toSanitizedJson, sanitizeLine } from '../../node/terminal/sanitize.js';
import type { CommonOptions } from './options.js';

async function promptForConfirmation(message: string): Promise<boolean> {
  if (!process.stdin.isTTY)
    throw new AssistantError(
      'bad-command',
      'Cannot prompt because stdin is not a terminal. Pass --yes to confirm.',
    );
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(message).finally(() => terminal.close());
  return /^y(es)?$/i.test(answer.trim());
}

/**
 * Enables the workspace's MCP servers as currently configured. Any later change disables them
 * again.
 */
export async function runTrustCommand(
  options: CommonOptions & { yes?: boolean; revoke?: boolean },
) {
  const { workspace, problems } = resolveConfig(options);
  if (!workspace) {
    throw new AssistantError(
      'bad-command',
      problems[0]
        ? formatProblem(problems[0])
        : 'There is no .arc/config.json in this directory or its ancestors.',
    );
  }
  const { directory, mcpServers, digest } = workspace;
  if (!options.revoke && !options.yes) {
    printNotice(
      `${directory} configures these MCP servers. A command runs with your permissions, and "trust" lets tools run without approval.`,
    );
    process.stderr.write(`${toSanitizedJson(mcpServers)}\n`);
    if (!(await promptForConfirmation('Use them? [y/N] ')))
      throw new AssistantError('declined', 'Nothing was changed.');
  }
  await updateConfig(getHomePaths(options).config, (config) => {
    const trustedWorkspaces = { ...config.trustedWorkspaces, [directory]: digest };
    if (options.revoke) delete trustedWorkspaces[directory];
    return { ...config, trustedWorkspaces };
  });
  printResult(options, { workspace: directory, trusted: !options.revoke }, () =>
    sanitizeLine(`The MCP servers of ${directory} are ${options.revoke ? 'off' : 'on'}.`),
  );
}
