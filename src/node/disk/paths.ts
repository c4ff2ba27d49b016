import { homedir } from 'node:os';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';

/** Whether `path` is `directory` or one of its descendants. */
export function isWithin(directory: string, path: string): boolean {
  const relativePath = relative(directory, path);
  return relativePath !== '..' && !relativePath.startsWith(`..${sep}`) && !isAbsolute(relativePath);
}

/** Like `resolve`, but expands a leading `~` to the home directory. */
export const resolveFrom = (directory: string, path: string) =>
  /^~($|[\\/])/.test(path) ? join(homedir(), path.slice(1)) : resolve(directory, path);

export const toPosixPath = (path: string) => path.replaceAll(sep, '/');

/** Formats `path` for display: relative to the working directory, else to `~`, else unchanged. */
export function formatPath(path: string): string {
  if (isWithin(process.cwd(), path)) return relative(process.cwd(), path) || '.';
  return isWithin(homedir(), path) ? join('~', relative(homedir(), path)) : path;
}
