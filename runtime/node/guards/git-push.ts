import type { Command } from '../shell/model.ts';
import { gitSubcommand, parseOptions } from '../shell/options.ts';
import { type Guard, risky } from './danger.ts';

const MAIN_BRANCH = /(^|:|heads\/)(main|master|trunk|develop|production)$/;

/** What a `git push` does to the remote. Undefined for a dry run and for any other command. */
export function pushBy({ program, args }: Command): { forces: boolean; deletes: boolean } | undefined {
  if (program !== 'git') return undefined;
  const { subcommand, rest } = gitSubcommand(args);
  if (subcommand !== 'push') return undefined;
  const { hasLong: has, operands } = parseOptions(rest, '-o --push-option --repo --receive-pack --exec');
  if (has('-n --dry-run -h --help')) return undefined;
  // A lease is the safe way to update one's own branch, but it rewrites a shared one all the same.
  const leaseOnMain =
    has('--force-with-lease') && (has('--all') || operands.slice(1).some((ref) => MAIN_BRANCH.test(ref)));
  return {
    forces: has('-f --force --mirror') || leaseOnMain || operands.some((ref) => ref.startsWith('+')),
    deletes: has('-d --delete --prune') || operands.some((ref) => /^:./.test(ref)),
  };
}

export const remoteHistory: Guard = (command) => {
  const push = pushBy(command);
  if (push?.forces)
    return risky(
      'overwrite history on the remote, which can discard commits that others pushed',
      'Push without force, or use --force-with-lease on a branch of your own.',
    );
  return push?.deletes
    ? risky('delete a branch or tag on the remote', 'Check that it is merged, or leave that to the user.')
    : undefined;
};
