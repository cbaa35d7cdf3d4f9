import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { namedFiles } from '../analysis/handler-scripts.ts';
import type { Configuration, ConfiguredHandler } from '../claude/config/model.ts';
import { allHandlers } from '../claude/config/module-index.ts';
import type { Site } from '../claude/config/site.ts';
import { CASES_SUFFIX } from './case-schema.ts';
import { filesUnder } from './paths.ts';

export const hookNameOf = (caseFile: string): string => basename(caseFile, CASES_SUFFIX);

/** The plugin around the hooks from `add --in-process`, whose cases lie with those of the scope's other hooks. */
const MODULE_FOLDER = /skills[\\/]hookwright-(?:user|project|(local))[\\/]hooks$/;

export const caseFileOf = (script: string): string =>
  join(dirname(script).replace(MODULE_FOLDER, 'hooks/$1'), parse(script).name + CASES_SUFFIX);

/** The site with a folder loaded as a plugin, if it is one. */
export function withAuthoredPlugin(site: Site, folder: string = site.projectDir): Site {
  const isPlugin = ['.claude-plugin/plugin.json', 'hooks/hooks.json'].some((file) => existsSync(join(folder, file)));
  return isPlugin ? { ...site, pluginDirs: [...new Set([...site.pluginDirs, folder])] } : site;
}

/** The handlers that are the user's to test: not the administrator's, nor those of installed plugins. */
export function ownHandlers(configuration: Configuration): ConfiguredHandler[] {
  return allHandlers(configuration).filter(({ source: { kind, pluginRoot }, inModule }) => {
    if (inModule && MODULE_FOLDER.test(dirname(inModule.file))) return true;
    return kind !== 'managed' && (!pluginRoot || configuration.site.pluginDirs.includes(pluginRoot));
  });
}

/** The case files in the hooks folders, and beside any script that a handler names. */
export function findCaseFiles(configuration: Configuration): string[] {
  const { site } = configuration;
  const folders = [join(site.projectDir, '.claude'), ...site.pluginDirs, site.configDir];
  const files = [
    ...folders.flatMap((folder) => [...filesUnder(join(folder, 'hooks'))]),
    ...ownHandlers(configuration).flatMap((handler) => namedFiles(handler, site).map(caseFileOf)),
  ].filter((file) => file.endsWith(CASES_SUFFIX) && existsSync(file));
  const real = files.map((file) => realpathSync(file));
  return files.filter((_, at) => real.indexOf(real[at] as string) === at);
}
