import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { realTarget } from '../claude/config/edit/atomic-write.ts';
import type { Site } from '../claude/config/site.ts';

export const SCOPES = ['project', 'local', 'user', 'plugin'] as const;
export type Scope = (typeof SCOPES)[number];

export const RECORDS_NAME = 'hookwright.json';
export const PACKAGE_NAME = 'package.json';
export const PLUGIN_MANIFEST = '.claude-plugin/plugin.json';

export function isShellFile(file: string): boolean {
  return /\.(sh|bash|bats)$/.test(file);
}

/** Where one scope keeps its hooks. All paths are absolute. */
export interface Layout {
  scope: Scope;
  /** The folders and environment of a session that loads these hooks. */
  site: Site;
  /** The project, the plugin, or Claude Code's own folder. */
  root: string;
  settingsFile: string;
  /** Holds the scripts, their cases, the runtime and the records. */
  folder: string;
  recordsFile: string;
  /** `folder` as written in a handler's command, such as with `${CLAUDE_PROJECT_DIR}`. */
  scriptDir: string;
}

const SCOPE_PATHS: Readonly<Record<Scope, { settings: string; folder: string; base?: string }>> = {
  project: { settings: '.claude/settings.json', folder: '.claude/hooks', base: '${CLAUDE_PROJECT_DIR}' },
  // Sessions in a subfolder or a worktree read these settings too, and their ${CLAUDE_PROJECT_DIR} lacks the scripts.
  local: { settings: '.claude/settings.local.json', folder: '.claude/hooks/local' },
  user: { settings: 'settings.json', folder: 'hooks' },
  plugin: { settings: 'hooks/hooks.json', folder: 'hooks/scripts', base: '${CLAUDE_PLUGIN_ROOT}' },
};

/** The layout of a scope whose project or plugin is `directory`. */
export function layoutAt(site: Site, scope: Scope, directory: string = site.projectDir): Layout {
  const place = SCOPE_PATHS[scope];
  const root = scope === 'user' ? site.configDir : directory;
  const folder = join(root, place.folder);
  return {
    scope,
    site:
      scope === 'plugin'
        ? { ...site, pluginDirs: [...new Set([...site.pluginDirs, root])] }
        : { ...site, projectDir: directory },
    root,
    settingsFile: join(root, place.settings),
    folder,
    recordsFile: join(folder, RECORDS_NAME),
    scriptDir: `${place.base ?? root.replaceAll('\\', '/')}/${place.folder}`,
  };
}

/** Whether the `.claude` of a directory is the user's own, whose settings apply to every project. */
export function holdsUserSettings(site: Site, directory: string): boolean {
  return realTarget(join(directory, '.claude')) === realTarget(site.configDir);
}

/** From the start up to the top of its repository. Outside a repository, only the start. */
function foldersUpToRepository(site: Site): string[] {
  const folders = [site.projectDir];
  for (let folder = site.projectDir; !existsSync(join(folder, '.git')); folders.push(folder)) {
    folder = dirname(folder);
    // A repository of dotfiles does not make the home a project.
    if (folders.includes(folder) || folder === site.homeDir) return [site.projectDir];
  }
  return folders;
}

/** The nearest folder of this repository that has a `.claude`, or else its top. */
export function projectRoot(site: Site): string {
  const folders = foldersUpToRepository(site);
  return folders.find((folder) => existsSync(join(folder, '.claude'))) ?? (folders.at(-1) as string);
}

function pluginRoot(site: Site): string {
  return foldersUpToRepository(site).find((folder) => existsSync(join(folder, PLUGIN_MANIFEST))) ?? site.projectDir;
}

/** The layout for a command that is run in `site.projectDir`, which may be a subfolder. */
export function layoutFor(site: Site, scope: Scope): Layout {
  return layoutAt(site, scope, scope === 'plugin' ? pluginRoot(site) : projectRoot(site));
}
