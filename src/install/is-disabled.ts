import { dirname } from 'node:path';
import { hookNameOf } from '../cases/find-cases.ts';
import { handlersOfFile } from '../cases/select-case-files.ts';
import type { Configuration } from '../claude/config/model.ts';
import type { Site } from '../claude/config/site.ts';
import { layoutsInUse } from './installed.ts';
import { layoutAt } from './layout.ts';
import { readRecords } from './records.ts';

/** Whether `hookwright disable` took out the hook of this case file. False if it is missing for another reason. */
export function isDisabled(file: string, site: Site, configuration: Configuration): boolean {
  if (handlersOfFile(file, configuration).length > 0) return false;
  const layouts = [...layoutsInUse(site), ...site.pluginDirs.map((root) => layoutAt(site, 'plugin', root))];
  const records = layouts
    .filter(({ folder }) => folder === dirname(file))
    .flatMap((layout) => readRecords(layout).hooks);
  return records.some(({ name, disabled }) => disabled && name === hookNameOf(file));
}
