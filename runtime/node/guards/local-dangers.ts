// The guards for files, git, disks and permissions. They are loaded only for a command that dangerous.ts sends here.
import type { Place } from '../place.ts';
import type { Analysis, Command } from '../shell/model.ts';
import { among } from '../shell/options.ts';
import type { Danger, Guard } from './danger.ts';
import { deletes } from './deletes.ts';
import { disks } from './disks.ts';
import { afterFailedCd } from './failed-cd.ts';
import { remoteHistory } from './git-push.ts';
import { gitWork } from './git-work.ts';
import { overwrites } from './overwrites.ts';
import { permissions } from './permissions.ts';
import { protectedPathsOf } from './protected-paths.ts';

/** Only those that can apply, so that the others are not loaded. */
function guardsFor({ program, redirects }: Command): Guard[] {
  const own = program === 'git' ? [gitWork, remoteHistory] : [deletes];
  const isDone = among(program, 'git rm rmdir find') && redirects.every(({ path }) => path === '/dev/null');
  return isDone ? own : [...own, disks, permissions, overwrites];
}

export function localDangers(command: Command, analysis: Analysis, place: Place): Danger[] {
  const paths = protectedPathsOf(place);
  const dangers = guardsFor(command).flatMap((guard) => guard(command, paths, analysis) ?? []);
  if (dangers.length > 0 || !command.uncheckedCd) return dangers;
  const danger = afterFailedCd(command, analysis.commands, place, (moved) => {
    const deletion = deletes(moved, paths, analysis);
    return deletion?.level === 'never' ? deletion : gitWork(moved, paths, analysis);
  });
  return danger ? [danger] : [];
}
