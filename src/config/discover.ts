import { resolve } from 'node:path';
import { loadConfiguration } from './load.ts';
import type { Configuration } from './model.ts';
import type { Site } from './site.ts';

/** The hook configuration in the named files and under the named folders. */
export function discoverConfigurations(paths: readonly string[], site: Site): Configuration[] {
  return paths.map((path) => loadConfiguration({ ...site, projectDir: resolve(path), pluginDirs: [resolve(path)] }));
}
