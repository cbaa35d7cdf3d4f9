import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { withUsualPath } from '../../support/environment.ts';

/** Everything that decides which hooks a session gets, and the environment that they run in. */
export interface Site {
  /** Where Claude Code starts. It reads project settings here only, not in the parents. */
  projectDir: string;
  homeDir: string;
  /** `~/.claude`, or CLAUDE_CONFIG_DIR. */
  configDir: string;
  /** The folder of managed settings. Absent for a scratch project. */
  managedDir?: string;
  /** Plugins loaded as by `--plugin-dir`. */
  pluginDirs: readonly string[];
  env: NodeJS.ProcessEnv;
}

const MANAGED_DIRS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

/** The site of a session that the user would start in `projectDir`. */
export function currentSite(projectDir: string = process.cwd(), pluginDirs: readonly string[] = []): Site {
  const homeDir = homedir();
  return {
    projectDir: resolve(projectDir),
    homeDir,
    configDir: resolve(process.env.CLAUDE_CONFIG_DIR || join(homeDir, '.claude')),
    managedDir: MANAGED_DIRS[process.platform] ?? '/etc/claude-code',
    pluginDirs: pluginDirs.map((folder) => resolve(folder)),
    env: withUsualPath(process.env),
  };
}
