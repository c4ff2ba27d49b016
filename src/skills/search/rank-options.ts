import type { Embed } from '../../models/settings.js';

/** A skill or an agent, as listed for a model to select from. */
export interface CatalogEntry {
  name: string;
  description: string;
}

export interface RankOptions {
  embed?: Embed;
  signal?: AbortSignal;
  /** Called with the error if `embed` fails. */
  onFailure?(cause: unknown): void;
}

/**
 * Calls `callback` with `options.embed`, if it is set. On failure, unsets `options.embed` so that
 * later searches use keywords only, and resolves to `undefined`.
 */
export async function tryWithEmbed<T>(
  options: RankOptions,
  callback: (embed: Embed) => Promise<T>,
): Promise<T | undefined> {
  try {
    return options.embed && (await callback(options.embed));
  } catch (cause) {
    options.signal?.throwIfAborted();
    options.embed = undefined;
    options.onFailure?.(cause);
    return undefined;
  }
}
