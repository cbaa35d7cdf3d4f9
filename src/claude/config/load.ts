import { join } from 'node:path';
import { assemble } from './assemble.ts';
import { loadedSettings } from './disabling-settings.ts';
import { componentSources, readSource } from './files.ts';
import { installedPluginSources } from './installed-plugins.ts';
import { managedSources } from './managed.ts';
import type { Configuration, Source } from './model.ts';
import { pluginSources } from './plugin.ts';
import { mainCheckout } from './repository.ts';
import type { Site } from './site.ts';
import { settingsAbove, unreadGuesses, unreadProjectFiles, unreadUserFiles } from './unread-files.ts';

export const PROJECT_SETTINGS = '.claude/settings.json';
export const LOCAL_SETTINGS = '.claude/settings.local.json';

/** In the home folder, the project's files are the user's too. */
function firstOfEachFile(sources: readonly Source[]): Source[] {
  const seen = new Set<string>();
  return sources.filter(({ file, pluginRoot }) => {
    const key = `${file}\0${pluginRoot}`;
    return !seen.has(key) && seen.add(key);
  });
}

/** All that a session at `site` would read, and the files with hooks that it would miss. Executes nothing. */
export function loadConfiguration(site: Site): Configuration {
  const { projectDir, configDir } = site;
  // Local settings, unlike shared ones, also come from the top of the repository.
  const localDirs = new Set([projectDir, mainCheckout(projectDir) ?? projectDir]);
  const settings = [
    ...readSource('user', join(configDir, 'settings.json')),
    ...readSource('project', join(projectDir, PROJECT_SETTINGS)),
    ...[...localDirs].flatMap((folder) => readSource('local', join(folder, LOCAL_SETTINGS))),
    ...managedSources(site),
  ];
  const sources = [
    ...settings,
    ...site.pluginDirs.flatMap((root) => pluginSources(root)),
    ...installedPluginSources(site, loadedSettings(settings)),
    ...componentSources(configDir),
    ...componentSources(join(projectDir, '.claude')),
    ...unreadUserFiles(site),
    ...(join(projectDir, '.claude') === configDir ? [] : unreadProjectFiles(projectDir)),
    ...settingsAbove(site),
  ];
  return assemble(site, firstOfEachFile([...sources, ...unreadGuesses(projectDir, sources)]));
}
