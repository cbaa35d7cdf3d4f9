// `test --watch`. Each run is a process of its own, so that nothing read in one run can go stale in the next.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findCaseFiles, ownHandlers, withAuthoredPlugin } from '../../cases/find-cases.ts';
import { neededFiles } from '../../cases/needed-files.ts';
import { filesUnder, statOf } from '../../cases/paths.ts';
import { readCaseFile } from '../../cases/run-cases.ts';
import { loadConfiguration } from '../../claude/config/load.ts';
import type { Site } from '../../claude/config/site.ts';
import { UserError } from '../../support/user-error.ts';
import { colour, print } from '../output/terminal.ts';

const INTERVAL_MS = 300;

function copiedFor(caseFile: string, site: Site): string[] {
  try {
    return neededFiles([], site, readCaseFile(caseFile).copy ?? []).copies;
  } catch (error) {
    // The run reports it.
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** The settings, the case files, and the hooks' scripts with the project files that they use. */
function filesInUse(site: Site): string[] {
  const configuration = loadConfiguration(withAuthoredPlugin(site));
  const caseFiles = findCaseFiles(configuration);
  const { copies, links } = neededFiles(ownHandlers(configuration), configuration.site, []);
  return [
    ...['settings.json', 'settings.local.json'].map((name) => join(site.projectDir, '.claude', name)),
    ...configuration.sources.map(({ file }) => file),
    ...caseFiles.flatMap((file) => [file, ...copiedFor(file, site)]),
    ...copies,
    ...links,
  ];
}

/** Runs this command without --watch, and again after each change, until the user ends it. */
export async function watch(site: Site, named: readonly string[]): Promise<never> {
  const args = process.argv.slice(1).filter((word) => word !== '--watch');
  for (;;) {
    const files = [...named, ...filesInUse(site)];
    // Polled, since editors replace a file as they save it, which ends a watch on it.
    const state = (): string =>
      [...files, ...filesUnder(join(site.projectDir, '.claude/hooks'))]
        .map((file) => `${file} ${statOf(file)?.mtimeMs}`)
        .join('\n');
    const before = state();
    await once(spawn(process.execPath, args, { stdio: ['ignore', 'inherit', 'inherit'] }), 'exit');
    print(colour.dim('\nWaiting for a change to a hook, a case or the settings. Ctrl-C ends.'), 'stderr');
    do await sleep(INTERVAL_MS);
    while (state() === before);
    print('', 'stderr');
  }
}
