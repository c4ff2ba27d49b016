import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { AssistantError } from '../../utils/errors.js';
import { startDashboard } from '../dashboard/server.js';
import { printResult } from '../terminal/output.js';
import type { CommonOptions } from './options.js';

const defaultPort = 4747;

export async function runDashboardCommand(
  options: CommonOptions & { port?: number },
): Promise<void> {
  const script = await readFile(new URL('../dashboard/page.js', import.meta.url), 'utf8');
  const startOnPort = (port: number) => startDashboard({ profile: options.profile, script, port });
  const { url, close } = await startOnPort(options.port ?? defaultPort).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EADDRINUSE') throw error;
      if (options.port === undefined) return startOnPort(0);
      throw new AssistantError(
        'bad-command',
        `Port ${options.port} is in use. Choose another with --port.`,
      );
    },
  );
  printResult(
    options,
    { url },
    () =>
      `The dashboard is at ${url}\nKeep this URL private: it contains the access token. Press Ctrl+C to stop.`,
  );
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  await close();
}
