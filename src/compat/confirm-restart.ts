import { askPerson } from '../tools/interrupts.js';
import type { RunContext } from '../agents/run-context.js';

/** Requests confirmation before Retry restarts a run whose in-memory progress a reload has discarded. */
export function confirmRestart(context: RunContext): Promise<boolean> {
  const message = `${context.options.agent.name} cannot continue where it stopped. Starting over repeats the steps that already ran, including any changes that they made. Start over?`;
  return askPerson<boolean>({ id: 'confirm-restart', message }, context.createConfig());
}
