import { mkdtempSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The model's KV cache for one token sequence. */
export interface Sequence {
  getTokens(): readonly number[];
  /** Returns the file's size. */
  save(path: string): Promise<number>;
  load(path: string): Promise<void>;
}

interface CacheEntry {
  kind: string;
  tokens: readonly number[];
  path: string;
  bytes: number;
}

/** Evaluating this many tokens takes about as long as loading a saved state. */
const minSavedTokens = 16;

export function getCommonPrefixLength(a: readonly number[], b: readonly number[]): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

/**
 * Caches the evaluated tokens of each kind of prompt, so that only a new suffix is evaluated.
 * Sequences are saved to temporary files: each live one would reserve over a gigabyte of memory.
 */
export class PromptCache {
  readonly #directory = mkdtempSync(join(tmpdir(), 'assistant-shell-prompts-'));
  /** Least recently used first. */
  #entries: CacheEntry[] = [];
  #kind?: string;
  #fileCount = 0;

  constructor(
    private readonly sequence: Sequence,
    private readonly maxBytes = 2 * 2 ** 30,
  ) {}

  /** Loads the cached state that shares the longest prefix with `prompt`. */
  async prepare(kind: string, prompt: readonly number[]) {
    // A full disk costs only speed.
    if (this.#kind !== undefined && this.#kind !== kind)
      await this.#save(this.#kind).catch(() => {});
    this.#kind = kind;

    let best: CacheEntry | undefined;
    let longest = getCommonPrefixLength(this.sequence.getTokens(), prompt) + minSavedTokens;
    for (const entry of this.#entries) {
      const length = getCommonPrefixLength(entry.tokens, prompt);
      if (length > longest) [best, longest] = [entry, length];
    }
    if (best) await this.sequence.load(best.path).catch(() => this.#evict(best));
  }

  dispose() {
    rmSync(this.#directory, { recursive: true, force: true });
  }

  async #save(kind: string) {
    await this.#evict(this.#entries.find((entry) => entry.kind === kind));
    const entry = {
      kind,
      tokens: [...this.sequence.getTokens()],
      path: join(this.#directory, String(this.#fileCount++)),
      bytes: 0,
    };
    this.#entries.push(entry);
    entry.bytes = await this.sequence.save(entry.path).catch(() => Infinity);
    if (entry.bytes > this.maxBytes) await this.#evict(entry);
    while (this.#entries.reduce((sum, { bytes }) => sum + bytes, 0) > this.maxBytes)
      await this.#evict(this.#entries[0]);
  }

  async #evict(evicted: CacheEntry | undefined) {
    this.#entries = this.#entries.filter((entry) => entry !== evicted);
    if (evicted) await rm(evicted.path, { force: true });
  }
}
