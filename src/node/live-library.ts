import { getErrorMessage } from '../utils/errors.js';
import { getHomePaths, type ArcOptions } from './config/resolve-config.js';
import { PathWatcher } from './disk/path-watcher.js';
import { readLibrary, type Library } from './library.js';

/** A library that reloads whenever its config or one of its files changes. */
export class LiveLibrary {
  current: Library;
  readonly #watcher = new PathWatcher(
    () => this.reload(),
    (error) =>
      this.#reportError(
        `The file watcher failed, so changes may be missed: ${getErrorMessage(error)}`,
      ),
  );

  constructor(
    private readonly options: ArcOptions,
    private readonly onChange: (library: Library) => void,
    private readonly baseSources: string[] = [],
  ) {
    this.current = this.#readAndWatch();
  }

  /** Returns the error message if the config is invalid, in which case the previous skills stay. */
  reload(): string | undefined {
    try {
      this.current = this.#readAndWatch();
    } catch (error) {
      this.#reportError(getErrorMessage(error));
      return getErrorMessage(error);
    }
    this.onChange(this.current);
    return undefined;
  }

  close(): Promise<void> {
    return this.#watcher.close();
  }

  #readAndWatch(): Library {
    const library = readLibrary(this.options, this.baseSources);
    this.#watcher.watch([
      ...this.baseSources,
      ...library.config.sources,
      ...library.config.configPaths,
    ]);
    return library;
  }

  #reportError(message: string) {
    const path = getHomePaths(this.options).config;
    const others = this.current.problems.filter((problem) => problem.path !== path);
    const problem = { path, reason: message.replace(`${path}: `, '') };
    this.current = { ...this.current, problems: [problem, ...others] };
    this.onChange(this.current);
  }
}
