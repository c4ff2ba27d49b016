import { existsSync } from 'node:fs';
import { mkdir, realpath, rename, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { AssistantError, getErrorMessage } from '../../utils/errors.js';
import { isRecord } from '../../utils/json.js';
import type { McpServerAddress } from '../../models/settings.js';
import { readTextFile } from '../disk/read-text-file.js';
import { sanitizeLine } from '../terminal/sanitize.js';

const configVersion = 1;

/** The settings that the user config, a profile and a workspace config have in common. */
export interface ConfigLayer {
  /** Directories and files, relative to arc's home directory or the workspace root. */
  skills?: string[];
  mcpServers?: Record<string, McpServerAddress>;
}

export interface Config extends ConfigLayer {
  version?: number;
  /** The skill files that are excluded from the registry. */
  removed?: string[];
  profiles?: Record<string, ConfigLayer>;
  /** The digest of the MCP servers that the user approved, by workspace directory. */
  trustedWorkspaces?: Record<string, string>;
}

const isNonEmptyString = (value: unknown) => typeof value === 'string' && value.trim() !== '';
const isStringArray = (value: unknown) =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');
const isStringRecord = (value: unknown) => isRecord(value) && isStringArray(Object.values(value));

function isServer(server: unknown): boolean {
  if (!isRecord(server)) return isNonEmptyString(server);
  const { url, command, trust = false, args = [], env = {}, headers = {}, cwd = '.' } = server;
  return (
    isNonEmptyString(url) !== isNonEmptyString(command) &&
    (typeof trust === 'boolean' || isStringArray(trust)) &&
    isStringArray(args) &&
    isStringRecord(env) &&
    isStringRecord(headers) &&
    isNonEmptyString(cwd)
  );
}

function* validateLayer(layer: unknown, allowedKeys: string[], keyPrefix = ''): Generator<string> {
  if (!isRecord(layer))
    return yield `${keyPrefix ? `"${keyPrefix.slice(0, -1)}"` : 'The config'} must be an object.`;
  const { skills = [], removed = [], mcpServers = {}, profiles = {} } = layer;
  for (const key of Object.keys(layer)) {
    if (!allowedKeys.includes(key) && key !== '$schema')
      yield `"${keyPrefix}${key}" is not a setting here. The settings are: ${allowedKeys.join(', ')}.`;
  }
  for (const [key, paths] of Object.entries({ skills, removed })) {
    if (!Array.isArray(paths) || !paths.every(isNonEmptyString))
      yield `"${keyPrefix}${key}" must be a list of paths.`;
  }
  if (!isStringRecord(layer.trustedWorkspaces ?? {}))
    yield '"trustedWorkspaces" must be an object.';
  if (!isRecord(mcpServers) || !isRecord(profiles))
    return yield `"${keyPrefix}${isRecord(profiles) ? 'mcpServers' : 'profiles'}" must be an object.`;
  for (const [name, server] of Object.entries(mcpServers)) {
    if (!isServer(server))
      yield `"${keyPrefix}mcpServers.${name}" must be a URL, { url, headers } or { command, args, env, cwd }.`;
  }
  for (const [name, profile] of Object.entries(profiles))
    yield* validateLayer(profile, layerKeys, `profiles.${name}.`);
}

const layerKeys = ['skills', 'mcpServers'];
const allowedKeysByKind = {
  workspace: ['version', ...layerKeys],
  user: ['version', ...layerKeys, 'removed', 'profiles', 'trustedWorkspaces'],
};

/**
 * Returns an empty config for a missing or empty file. Throws `bad-settings` for an invalid one, so
 * that it is never overwritten.
 */
export function readConfig(path: string, kind: keyof typeof allowedKeysByKind): Config {
  if (!existsSync(path)) return {};
  const createError = (reason: string) => new AssistantError('bad-settings', `${path}: ${reason}`);
  let config: Config;
  try {
    config = JSON.parse(readTextFile(path, 20_000_000).trim() || '{}');
  } catch (error) {
    const cause = getErrorMessage(error);
    // The parser's message quotes the text around the error, which may contain a token.
    throw createError(
      error instanceof SyntaxError
        ? `This is not valid JSON: ${cause.replace(/, (\.\.\.)?".*/s, '')}.`
        : cause,
    );
  }
  const version = config?.version ?? configVersion;
  if (version !== configVersion) {
    throw createError(
      `This arc reads config version ${configVersion}, and the file has version ${JSON.stringify(version)}. Update arc, or correct the number.`,
    );
  }
  const errors = [...validateLayer(config, allowedKeysByKind[kind])];
  if (errors.length) throw createError(errors.join(' '));
  return config;
}

/** The age at which the lock of a killed process expires. */
const staleLockMs = 5_000;
const lockNoticeDelayMs = 1_000;

async function acquireLock(path: string): Promise<() => Promise<void>> {
  const { lock } = await import('proper-lockfile');
  // The retries outlast staleLockMs.
  const retries = { retries: 200, minTimeout: 20, maxTimeout: 150, randomize: true };
  const notice = `Waiting for the lock on ${path}. A killed command's lock expires after ${staleLockMs / 1000} s.`;
  const noticeTimer = setTimeout(
    () => process.stderr.write(`${sanitizeLine(notice)}\n`),
    lockNoticeDelayMs,
  );
  try {
    return await lock(path, { realpath: false, retries, stale: staleLockMs });
  } finally {
    clearTimeout(noticeTimer);
  }
}

/**
 * Applies `update` to the user config under a lock, so that concurrent commands lose no changes.
 */
export async function updateConfig(
  path: string,
  update: (config: Config) => Config,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const releaseLock = await acquireLock(path);
  try {
    const config = { version: configVersion, ...update(readConfig(path, 'user')) };
    const targetPath = existsSync(path) ? await realpath(path) : path;
    // The lock allows a fixed name, so this write consumes the temporary file of a killed one.
    const temporaryPath = `${targetPath}.tmp`;
    // The config may contain a server's token.
    await writeFile(temporaryPath, `${JSON.stringify(config, null, 2)}\n`, {
      mode: 0o600,
      flush: true,
    });
    await rename(temporaryPath, targetPath);
  } finally {
    await releaseLock();
  }
}
