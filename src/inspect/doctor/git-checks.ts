// Whether teammates and worktrees get the shared hooks.
import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { isFile } from '../../config/files.ts';
import type { Configuration, Source } from '../../config/model.ts';
import { outsideEnv } from '../../config/outside-path.ts';
import { workTreeRoot } from '../../config/repository.ts';
import type { Site } from '../../config/site.ts';
import { isInside } from '../../support/is-inside.ts';
import { asArgument, type Check, orFine, shown } from './check.ts';
import { type GitStanding, gitStandings } from './git.ts';

interface NeededScript {
  file: string;
  /** Whether it is started as a program, not handed to an interpreter. */
  direct: boolean;
  /** The file whose hook needs it. */
  source: Source;
}

const isShared = ({ kind }: Source): boolean => !['user', 'local', 'managed'].includes(kind);

function faultsOf(site: Site, file: string, { mode, ignoredBy }: GitStanding, needsRunBit: boolean): Check[] {
  const [name, argument] = [shown(site, file), asArgument(site, file)];
  const fault = (status: Check['status'], message: string, fix: string): Check[] => [
    { check: 'git', status, message, fix, file },
  ];
  if (ignoredBy) {
    const message = `${ignoredBy} makes git ignore ${name}, so teammates and worktrees do not get it.`;
    return fault('problem', message, `Narrow that rule, or run \`git add --force ${argument}\`.`);
  }
  if (!mode)
    return fault(
      'warning',
      `${name} is not in git yet, so teammates and worktrees do not get it.`,
      `Run \`git add ${argument}\`, and commit.`,
    );
  if (!needsRunBit || mode !== '100644') return [];
  const message = `${name} has no run bit in git, so it cannot start in a fresh clone.`;
  return fault('problem', message, `Run \`git update-index --chmod=+x ${argument}\`, and commit.`);
}

export function gitChecks({ site, sources }: Configuration, scripts: readonly NeededScript[]): Check[] {
  const skipped = (cause: string): Check[] => [
    { check: 'git', status: 'skipped', message: `Ignored files and run bits in git: ${cause}.` },
  ];
  const found = workTreeRoot(site.projectDir);
  if (!found) return skipped('this is not a repository');
  const root = realpathSync(found);
  const sharedScripts = scripts.filter(({ source }) => isShared(source) && isInside(found, source.file));
  const direct = new Set(
    sharedScripts.filter((script) => script.direct && isFile(script.file)).map(({ file }) => realpathSync(file)),
  );
  const candidates = [...sources.filter((source) => isShared(source) && source.groups.length > 0), ...sharedScripts];
  // What an install step makes is not expected in git, and a submodule answers for its own files.
  const files = [
    ...new Set(candidates.filter(({ file }) => isFile(file)).map(({ file }) => realpathSync(file))),
  ].filter(
    (file) =>
      workTreeRoot(dirname(file)) === root &&
      !isInside(site.configDir, file) &&
      !/[\\/](node_modules|\.?venv)[\\/]/.test(file),
  );
  if (files.length === 0) return skipped('this repository shares no hooks');
  const standings = gitStandings(root, files, outsideEnv(site));
  if (!standings) return skipped('git is missing, or cannot read this repository');
  const faults = [...standings].flatMap(([file, standing]) => faultsOf(site, file, standing, direct.has(file)));
  return orFine(faults, 'git', 'Git has the shared hooks, with their run bits.');
}
