// Only git knows which files a patch or a `git grep` would show, so it is asked for their names.
import { joinPath } from '../paths.ts';
import type { Place } from '../place.ts';
import { searchOptions, searchPrints } from '../shell/file-use.ts';
import { type Command, gitFolder } from '../shell/model.ts';
import { among, gitSubcommand, type Options, parseOptions } from '../shell/options.ts';
import { isKnown, unsealed } from '../shell/values.ts';

// Only these options are passed on: they choose what is shown, and neither write nor run anything.
const GREP_FLAGS =
  '-e -f -i -v -w -E -F -G -P --ignore-case --invert-match --word-regexp --extended-regexp --fixed-strings ' +
  '--perl-regexp --cached --untracked --no-index --no-exclude-standard --recurse-submodules --max-depth';
const PATCH_VALUED = '-n -S -G --max-count --skip --since --until --after --before --author --grep --diff-filter';
const PATCH_FLAGS = `${PATCH_VALUED} -i -u --cached --staged --all --branches --merge-base --first-parent --no-merges --follow`;
const LS_FILES_FLAGS = '-c -m -o -i -x --cached --modified --others --ignored --exclude --exclude-standard';
const SUMMARIES = '-s --no-patch --stat --shortstat --numstat --name-only --name-status --summary --quiet --raw';
const SAFELY = ['--no-optional-locks', '-c', 'core.fsmonitor=false', '-c', 'safe.bareRepository=explicit'];

function passedOn({ flags, operands, dashesAt }: Options, known: string): string[] {
  const kept = flags
    .filter(({ name }) => among(name, known))
    .flatMap(({ name, value }) => (value === undefined ? name : name[1] === '-' ? `${name}=${value}` : [name, value]));
  return [
    ...kept,
    ...(dashesAt === undefined ? operands : [...operands.slice(0, dashesAt), '--', ...operands.slice(dashesAt)]),
  ];
}

/** The arguments that list the files whose lines a git command would print. */
function listing(subcommand: string, rest: string[]): string[] | undefined {
  if (subcommand === 'grep') {
    const options = searchOptions('grep', rest);
    const prints = searchPrints('grep', options) === 'lines';
    return prints ? ['grep', '-lz', '--full-name', ...passedOn(options, GREP_FLAGS)] : undefined;
  }
  if (subcommand === 'ls-files')
    return ['ls-files', '-z', '--full-name', ...passedOn(parseOptions(rest, '-x --exclude'), LS_FILES_FLAGS)];
  const isStash = subcommand === 'stash' && rest[0] === 'show';
  if (!isStash && !among(subcommand, 'diff show log')) return undefined;
  const words = rest.slice(Number(isStash)).map((word) => word.replace(/^-(\d+)$/, '--max-count=$1'));
  const options = parseOptions(words, PATCH_VALUED);
  const asksPatch = options.has('-p -u -U --patch --unified');
  if (!asksPatch && (isStash || subcommand === 'log' || options.has(SUMMARIES))) return undefined;
  // `git show REV:FILE` prints one named file.
  if (
    options.has('--no-index') ||
    (subcommand === 'show' && options.operands.some((word) => /^[^:]*:[^!^(]/.test(word)))
  )
    return undefined;
  const format = among(subcommand, 'show log') ? ['--format=', '--no-show-signature'] : [];
  const start = isStash ? ['stash', 'show'] : [subcommand];
  return [
    ...start,
    '--name-only',
    '-z',
    '--no-ext-diff',
    '--no-textconv',
    ...format,
    ...passedOn(options, PATCH_FLAGS),
  ];
}

/** The files whose lines a git command would print, or that `git ls-files` lists. */
export function namedByGit(command: Command, place: Place): string[] {
  const { own, subcommand, rest } = gitSubcommand(command.args);
  const args = listing(subcommand, rest);
  if (!args?.every(isKnown) || !place.git) return [];
  const cwd = gitFolder(command, own);
  const top = place.workTreeOf?.(cwd);
  // Another repository's configuration can name programs for git to run, and the user has not yet agreed to that.
  if (!top || ![place.projectDir, place.cwd].some((folder) => place.workTreeOf?.(joinPath(folder)) === top)) return [];
  const names = place.git([...SAFELY, '-C', cwd, ...args.map(unsealed)]);
  if (names === undefined) throw new RangeError(`git ${subcommand} (too slow to check)`);
  // `git grep` puts the revision before a name.
  const files = names.split('\0').map((name) => name.replace(subcommand === 'grep' ? /^[^:]*:/ : /^\n+/, ''));
  return [...new Set(files)].filter(Boolean).map((name) => joinPath(top, name));
}
