// Whether the hooks that Hookwright installed are still registered. A bad merge or another installer can drop them.
import type { Configuration } from '../../claude/config/model.ts';
import { installedHooks } from '../../install/installed.ts';
import { catchUserError } from '../../support/user-error.ts';
import { type Check, shown } from './check.ts';

export function recordChecks({ site, sources }: Configuration): Check[] {
  const isSkipped = (path: string): boolean => sources.some(({ file, notLoaded }) => file === path && notLoaded);
  // The module checks report a record that cannot be read.
  const installed = catchUserError(
    () => installedHooks(site),
    () => [],
  );
  return installed
    .filter(({ lost, delivery, settingsFile }) => lost && delivery.startsProcess && !isSkipped(settingsFile))
    .map(({ name, settingsFile }) => ({
      status: 'problem',
      message: `${name} was installed, but its entry is missing from ${shown(site, settingsFile)}.`,
      fix: `Run \`hookwright enable ${name}\`, or \`hookwright remove ${name}\` if that is meant.`,
      file: settingsFile,
    }));
}
