// Git commands that lose local work.
import { among, entryFor, gitSubcommand, type Options, parseOptions } from '../shell/options.ts';
import { type Danger, type Guard, risky } from './danger.ts';

const STASH_FIRST = 'Save the changes first with `git stash push -u`, or undo only your own edits.';
const DISCARDS = risky('discard uncommitted changes for good', STASH_FIRST);
const ENDS_RECOVERY = risky(
  'remove the records from which lost commits can be recovered',
  'Leave them: git expires them by itself.',
);

/** `git checkout X` takes a branch or a path. This is what no branch name is likely to look like. */
const LOOKS_LIKE_PATH = /^(\.|:\/|\/)|[*/]$|\*|[a-z]\.[a-z]{2,4}$/i;

const BRANCH_PREFIX = /^(feat|feature|fix|bugfix|hotfix|chore|release|origin|upstream|dependabot|renovate)\//;

/** Taking one side of a conflict in named files loses nothing that the other side does not still hold. */
const settlesConflict = ({ has, operands }: Options): boolean => has('--ours --theirs') && !operands.includes('.');

function checkout(options: Options): Danger | false {
  const { has, operands, dashesAt } = options;
  const [first = ''] = operands;
  if (has('-f --force')) return DISCARDS;
  if (has('-b -B --orphan -t --track -p --patch')) return false;
  if (settlesConflict(options)) return false;
  const namesPaths =
    dashesAt === undefined
      ? operands.length > 1 || (LOOKS_LIKE_PATH.test(first) && !BRANCH_PREFIX.test(first))
      : operands.length > dashesAt;
  return namesPaths && DISCARDS;
}

const SUBCOMMANDS: Record<string, (options: Options) => Danger | false> = {
  reset: ({ hasLong }) =>
    hasLong('--hard') &&
    risky('discard every uncommitted change', 'Use `git stash push -u` first, or `git reset --keep`.'),
  clean: ({ has }) =>
    !has('-n --dry-run -i --interactive') &&
    risky(
      'delete untracked files, which git cannot bring back',
      'List them with `git clean -n`, then delete the ones you mean.',
    ),
  checkout,
  'checkout-index': ({ has }) => has('-f --force') && !has('--prefix') && DISCARDS,
  'read-tree': ({ has }) => has('--reset') && has('-u') && DISCARDS,
  restore: (options) =>
    (options.has('-W --worktree') || (!options.hasLong('--staged') && !options.has('-S'))) &&
    !options.has('-p --patch') &&
    !settlesConflict(options) &&
    DISCARDS,
  switch: ({ has }) => has('-f --force --discard-changes') && DISCARDS,
  rm: ({ has, operands }) =>
    has('-f --force') && !has('--cached -n --dry-run') && operands.some((path) => among(path, '. ./ * :/')) && DISCARDS,
  stash: ({ operands }) =>
    among(operands[0], 'drop clear') &&
    risky('delete stashed work', 'Keep the stash, or look at it first with `git stash show -p`.'),
  branch: ({ has }) =>
    (has('-D') || (has('-d --delete') && has('-f --force'))) &&
    !has('-r --remotes') &&
    risky('delete a branch even if it is not merged', 'Use `git branch -d`, which refuses to lose commits.'),
  worktree: ({ has, operands }) =>
    operands[0] === 'remove' &&
    has('-f --force') &&
    risky('delete a work tree with its uncommitted changes', 'Run it without --force.'),
  submodule: ({ has, operands }) => operands[0] === 'deinit' && has('-f --force') && DISCARDS,
  reflog: ({ has, operands }) => among(operands[0], 'expire delete drop') && !has('-n --dry-run') && ENDS_RECOVERY,
  gc: ({ values }) => values('--prune').some((age) => among(age, 'now all')) && ENDS_RECOVERY,
  prune: ({ has }) => !has('-n --dry-run') && ENDS_RECOVERY,
  'update-ref': ({ has }) =>
    has('-d') && risky('delete a reference with no check', 'Use `git branch -d` or `git tag -d`.'),
  'filter-branch filter-repo': ({ has }) =>
    !has('--analyze --dry-run --version') && risky("rewrite the repository's whole history", 'Do it in a fresh clone.'),
};

const VALUED: Record<string, string> = {
  clean: '-e --exclude',
  checkout: '-b -B --orphan',
  restore: '-s --source',
  switch: '-c -C',
  stash: '-m --message',
};

export const gitWork: Guard = ({ program, args }) => {
  if (program !== 'git') return undefined;
  const { subcommand, rest } = gitSubcommand(args);
  const options = parseOptions(rest, entryFor(VALUED, subcommand));
  return (!options.has('-h --help') && entryFor(SUBCOMMANDS, subcommand)?.(options)) || undefined;
};
