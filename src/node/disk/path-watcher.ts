import { basename, dirname } from 'node:path';
import { watch, type FSWatcher } from 'chokidar';
import { isHidden } from './file-names.js';
import { isWithin } from './paths.js';
import { isDirectory } from './walk.js';

/** Longer than the 50 ms within which chokidar drops a second change to a file. */
const debounceMs = 60;

/** Watching an ancestor detects a path that is created later or replaced by a rename. */
function findExistingAncestor(path: string): string {
  const parent = dirname(path);
  return parent === path || isDirectory(parent) ? parent : findExistingAncestor(parent);
}

/** Calls `onChange`, debounced, when anything changes at or under a set of paths. */
export class PathWatcher {
  #watcher?: FSWatcher;
  #key = '';
  #timer?: NodeJS.Timeout;

  constructor(
    private readonly onChange: () => void,
    private readonly onError: (error: unknown) => void,
  ) {}

  watch(paths: string[]): void {
    const key = JSON.stringify(paths);
    if (key === this.#key) return;
    void this.close();
    this.#key = key;
    const isRelevant = (path: string) =>
      paths.some(
        (watchedPath) =>
          isWithin(path, watchedPath) || (isWithin(watchedPath, path) && !isHidden(basename(path))),
      );
    const scheduleChange = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(this.onChange, debounceMs);
    };
    this.#watcher = watch([...new Set(paths.map(findExistingAncestor))], {
      ignoreInitial: true,
      ignorePermissionErrors: true,
      ignored: (path) => !isRelevant(path),
    })
      .on('all', scheduleChange)
      // Something may have changed while the watcher started.
      .on('ready', scheduleChange)
      .on('error', this.onError);
  }

  async close(): Promise<void> {
    clearTimeout(this.#timer);
    this.#key = '';
    await this.#watcher?.close();
  }
}
