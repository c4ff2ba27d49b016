import type { ToolWarning } from '../conversation/types.js';
import type { RunConfig } from '../tools/run-config.js';

/** A copy of `config` on which `addWarning` appends to `warnings`. */
export const collectWarnings = (config: RunConfig | undefined, warnings: ToolWarning[]) => ({
  ...config,
  configurable: { ...config?.configurable, toolWarnings: warnings },
});

/** Adds `warning` to the result of the provided tool that is running. Duplicates are ignored. */
export function addWarning(config: RunConfig | undefined, warning: ToolWarning): void {
  const warnings = config?.configurable?.toolWarnings as ToolWarning[] | undefined;
  if (!warnings?.some(({ message }) => message === warning.message)) warnings?.push(warning);
}
