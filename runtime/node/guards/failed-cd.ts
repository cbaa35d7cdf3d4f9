// In `cd build; rm -rf *`, the delete also runs when there is no such folder.
import { baseName, isInside, joinPath } from '../paths.ts';
import type { Place } from '../place.ts';
import { type Command, pathOf } from '../shell/model.ts';
import { among } from '../shell/options.ts';
import { excerpt } from '../shell/values.ts';
import { type Danger, risky } from './danger.ts';

function makes(command: Command, folder: string): boolean {
  const { program, args } = command;
  if (program === 'mktemp') return folder.includes('XXX');
  const makesFolders =
    among(program, 'mkdir md') || (program === 'git' && args.some((arg) => among(arg, 'init clone')));
  // A clone is named after its address.
  const names = args.map((arg) => (arg.includes(':') && program === 'git' ? baseName(arg).replace(/\.git$/, '') : arg));
  return makesFolders && names.some((name) => isInside(pathOf(command, name), folder));
}

/** What `judge` finds if the command runs where it would be after a failed `cd` to a folder that is not known to exist. */
export function afterFailedCd(
  command: Command,
  commands: Command[],
  place: Place,
  judge: (moved: Command) => Danger | undefined,
): Danger | undefined {
  if (!command.uncheckedCd) return undefined;
  const { from, to } = command.uncheckedCd;
  const danger = judge({ ...command, cwd: from, jumped: false });
  if (!danger || [from, place.projectDir, place.homeDir, place.tempDir, '/tmp'].some((known) => isInside(known, to)))
    return undefined;
  if (commands.slice(0, 200).some((each) => makes(each, to)) || (!command.remote && place.list?.(joinPath(to))))
    return undefined;
  return risky(`${danger.would} if the cd to ${excerpt(to)} fails`, 'Join the commands with &&.');
}
