import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { AssistantError, getErrorMessage } from '../../utils/errors.js';
import type { McpServerAddress } from '../../models/settings.js';
import { resolveFrom } from '../disk/paths.js';
import type { Problem } from '../disk/walk.js';
import { readConfig, type ConfigLayer } from './config-file.js';

export interface ArcOptions {
  /** Defaults to `ARC_HOME`, or else `~/.arc`. */
  home?: string;
  /** A profile in the user's config. Defaults to `ARC_PROFILE`. */
  profile?: string;
  /**
   * The directory from which to search upwards for a workspace config. Defaults to the current
   * directory.
   */
  cwd?: string;
}

type ServerMap = Record<string, McpServerAddress>;

/** The merged result of the user config, the profile and the workspace config. */
export interface ResolvedConfig {
  /** The skill directories and files, in ascending precedence. */
  sources: string[];
  removed: string[];
  mcpServers: ServerMap;
  workspace?: { directory: string; mcpServers: ServerMap; digest: string; isTrusted: boolean };
  configPaths: string[];
  problems: Problem[];
}

export function getHomePaths({ home, cwd = '.' }: ArcOptions) {
  const directory = resolveFrom(cwd, home || process.env.ARC_HOME || '~/.arc');
  return { directory, skills: join(directory, 'skills'), config: join(directory, 'config.json') };
}

const getWorkspaceConfigPath = (workspace: string) => join(workspace, '.arc', 'config.json');

function findWorkspace(directory: string, userConfigPath: string): string | undefined {
  const path = getWorkspaceConfigPath(directory);
  const isSameFile = (config: string) =>
    existsSync(config) && realpathSync(config) === realpathSync(path);
  if (
    existsSync(path) &&
    !isSameFile(userConfigPath) &&
    !isSameFile(getWorkspaceConfigPath(homedir()))
  )
    return directory;
  return dirname(directory) === directory
    ? undefined
    : findWorkspace(dirname(directory), userConfigPath);
}

/** Makes a layer's paths absolute, so that they do not depend on the working directory. */
function resolveLayerPaths(
  { skills = [], mcpServers = {} }: ConfigLayer,
  directory: string,
  defaultCwd?: string,
) {
  const servers = Object.entries(mcpServers).map(([name, server]) => {
    if (typeof server === 'string' || !('command' in server)) return [name, server];
    const cwd = server.cwd ?? defaultCwd;
    return [name, cwd ? { ...server, cwd: resolveFrom(directory, cwd) } : server];
  });
  return {
    skills: skills.map((path) => resolveFrom(directory, path)),
    mcpServers: Object.fromEntries(servers) as ServerMap,
  };
}

export function resolveConfig(options: ArcOptions = {}): ResolvedConfig {
  const home = getHomePaths(options);
  const config = readConfig(home.config, 'user');
  const { profiles = {}, removed = [], trustedWorkspaces = {} } = config;
  const profile = options.profile ?? process.env.ARC_PROFILE;
  if (profile && !Object.hasOwn(profiles, profile)) {
    throw new AssistantError(
      'bad-settings',
      `There is no profile "${profile}" in ${home.config}. Profiles: ${Object.keys(profiles).join(', ') || 'none'}.`,
    );
  }
  const layers = [config, (profile && profiles[profile]) || {}].map((layer) =>
    resolveLayerPaths(layer, home.directory),
  );

  const cwd = resolve(options.cwd ?? '.');
  const directory = findWorkspace(cwd, home.config);
  const problems: Problem[] = [];
  let workspace: ResolvedConfig['workspace'];
  try {
    if (directory) {
      const path = getWorkspaceConfigPath(directory);
      const { skills, mcpServers } = resolveLayerPaths(
        readConfig(path, 'workspace'),
        directory,
        '.',
      );
      const digest = createHash('sha256').update(JSON.stringify(mcpServers)).digest('hex');
      // A workspace may be an untrusted clone, and its servers run commands or receive requests.
      const isTrusted = trustedWorkspaces[directory] === digest;
      layers.push({ skills, mcpServers: isTrusted ? mcpServers : {} });
      workspace = { directory, mcpServers, digest, isTrusted };
    }
  } catch (error) {
    const path = getWorkspaceConfigPath(directory ?? cwd);
    problems.push({ path, reason: getErrorMessage(error).replace(`${path}: `, '') });
  }

  const sources = [home.skills, ...layers.flatMap(({ skills }) => skills)];
  return {
    sources: sources.filter((source, index) => sources.lastIndexOf(source) === index),
    removed: removed.map((path) => resolveFrom(home.directory, path)),
    mcpServers: Object.assign({}, ...layers.map(({ mcpServers }) => mcpServers)),
    workspace,
    configPaths: [home.config, getWorkspaceConfigPath(directory ?? cwd)],
    problems,
  };
}

/** Returns the notice to show if the workspace has MCP servers that are not trusted. */
export function getTrustNotice({ workspace }: ResolvedConfig): string | undefined {
  if (!workspace || workspace.isTrusted || !Object.keys(workspace.mcpServers).length) return;
  return `The MCP servers of ${getWorkspaceConfigPath(workspace.directory)} are off until you run "arc trust" there.`;
}
