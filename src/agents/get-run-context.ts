// Separate from run-context.ts, so that defining an agent does not load the `RunContext` class.
import { getRunLink, type RunConfig, type RunLink } from '../tools/run-config.js';
import type { RunContext } from './run-context.js';

/** Returns the run that created `config`, or `undefined` outside a run. */
export function getRunContext(config?: RunConfig): RunContext | undefined {
  const link: (RunLink & { runContext?: RunContext }) | undefined = getRunLink(config);
  return link?.runContext;
}
