// The programs that `readOnly` knows. A command with a flag that is not listed here is not read-only.
import { among, entryFor, type Options, parseOptions } from '../shell/options.ts';

/** What a read-only command looks at. */
export interface Reading {
  /** Files whose content it shows. */
  contents?: string[];
  /** Files and folders of which it shows only names and sizes. */
  names?: string[];
  /** Folders whose every file it searches, hidden ones included. */
  trees?: string[];
}

type Reader = (args: string[]) => Reading | undefined;

/** Parses arguments against the letters, long flags and valued options that are known to be harmless. */
function known(args: string[], letters: string, long = '', valued = ''): Options | undefined {
  const options = parseOptions(args, valued);
  const isKnown = ({ name }: { name: string }): boolean =>
    among(name, `${long} ${valued}`) || (name.length === 2 && letters.includes(name.charAt(1)));
  // After `--grep --` the program may read as a flag what we took for an operand.
  return options.flags.every(isKnown) && !options.operands.some((word) => /^-./.test(word)) ? options : undefined;
}

function shows(what: 'contents' | 'names', letters: string, long = '', valued = '', most = Infinity): Reader {
  return (args) => {
    const operands = known(args, letters, long, valued)?.operands;
    return operands && operands.length <= most ? { [what]: operands } : undefined;
  };
}

const DIGITS = '0123456789';
const SEARCH_LONG =
  '--line-number --ignore-case --count --files-with-matches --fixed-strings --word-regexp --invert-match --color ' +
  '--only-matching --no-heading --with-filename --no-filename --quiet --extended-regexp --smart-case --json --files';
const SEARCH_VALUED = '-e -m -A -B -C --regexp --max-count --context';

function grep(args: string[]): Reading | undefined {
  const options = known(
    args,
    `${DIGITS}EFGPHILchilnoqrsvwx`,
    `${SEARCH_LONG} --recursive`,
    `${SEARCH_VALUED} --include --exclude --exclude-dir`,
  );
  if (!options) return undefined;
  const files = options.operands.slice(options.has('-e --regexp') ? 0 : 1);
  const included = options.values('--include');
  const everything = options.has('-r --recursive') && included.length === 0;
  return { contents: [...files, ...included], trees: everything ? (files.length ? files : ['.']) : [] };
}

function ripgrep(args: string[]): Reading | undefined {
  const options = known(args, 'FHINPSUcilnoqsvwx', SEARCH_LONG, `${SEARCH_VALUED} -g -t -T --glob --type --max-depth`);
  const globs = options?.values('-g --glob').filter((glob) => glob[0] !== '!') ?? [];
  return options && { contents: [...options.operands.slice(options.has('-e --regexp --files') ? 0 : 1), ...globs] };
}

function find(args: string[]): Reading | undefined {
  const start = args.findIndex((arg) => /^(-|[(!]$)/.test(arg));
  const valued = '-name -iname -path -ipath -regex -type -maxdepth -mindepth -mtime -mmin -size -perm -user -printf';
  for (let at = start < 0 ? args.length : start; at < args.length; at++) {
    if (among(args[at], valued)) at++;
    else if (!among(args[at], '( ) ! -not -o -or -a -and -print -print0 -prune -empty -ls -depth')) return undefined;
  }
  return { names: start < 0 ? args : args.slice(0, start) };
}

function sed(args: string[]): Reading | undefined {
  const [script = '', ...files] = known(args, 'nE')?.operands ?? [];
  return /^(\d+|\$)(,(\d+|\$))?[pq]$/.test(script) ? { contents: files } : undefined;
}

function jq(args: string[]): Reading | undefined {
  const [filter, ...files] =
    known(args, 'rcesSjM', '--raw-output --compact-output --sort-keys --slurp')?.operands ?? [];
  return filter === undefined || /\b(env|ENV|import|include|modulemeta)\b/.test(filter)
    ? undefined
    : { contents: files };
}

const GIT_LONG =
  '--oneline --graph --decorate --all --stat --shortstat --numstat --name-only --name-status --cached --staged --short ' +
  '--porcelain --branch --pretty --format --date --since --until --author --grep --follow --reverse --no-merges --merges ' +
  '--first-parent --patch --no-patch --color --no-color --abbrev-commit --abbrev-ref --show-toplevel --verify --count ' +
  '--max-count --unified --word-diff --check --summary --quiet --exit-code --diff-filter --untracked-files --ignored ' +
  '--others --exclude-standard --modified --tags --always --dirty --git-dir --is-inside-work-tree --left-right --no-ext-diff';
const GIT_LISTS = '--list --all --remotes --verbose --show-current --merged --no-merged --contains';

function git(args: string[]): Reading | undefined {
  const [subcommand, ...rest] = args[0] === '--no-pager' ? args.slice(1) : args;
  if (among(subcommand, 'branch tag')) {
    const options = known(rest, subcommand === 'tag' ? 'ln' : 'arvl', GIT_LISTS, '--sort --format');
    return options && (options.operands.length === 0 || options.has('-l --list')) ? {} : undefined;
  }
  if (among([subcommand, ...rest].join('_'), '--version remote remote_-v stash_list worktree_list reflog')) return {};
  if (!among(subcommand, 'status log diff show blame shortlog describe rev-parse rev-list ls-files ls-tree merge-base'))
    return undefined;
  const operands = known(rest, `${DIGITS}bpsuwzrnMU`, GIT_LONG, subcommand === 'blame' ? '-L' : '')?.operands;
  // `HEAD:.env` names a file too.
  return operands && { contents: operands.flatMap((operand) => operand.split(':')) };
}

const READERS: Record<string, Reader> = {
  'echo true false basename dirname tr which': () => ({}),
  'pwd whoami uname id nproc': shows('names', 'LPamrsugn', '', '', 0),
  date: (args) => (args.every((arg) => /^(\+|-u$)/.test(arg)) ? {} : undefined),
  ls: shows('names', '1ACFGRSadghilnoprstu', '--color --all --group-directories-first'),
  // In `-Lo 1 out`, tree gives each letter an argument of its own, and -o writes a file.
  tree: (args) =>
    args.some((arg) => /^-\w*[LIP]./.test(arg))
      ? undefined
      : shows('names', 'adfFC', '--gitignore --dirsfirst', '-L -I -P')(args),
  wc: shows('names', 'clmwL', '--lines --words --bytes'),
  'du df': shows('names', 'achkms', '--max-depth', '-d'),
  'stat file realpath': shows('names', 'b'),
  'cat nl tac': shows('contents', 'Abensv'),
  'head tail': shows('contents', `${DIGITS}qv`, '', '-n -c --lines --bytes'),
  'sha256sum sha1sum md5sum shasum': shows('contents', 'b'),
  cut: shows('contents', 's', '', '-d -f -c -b'),
  sort: shows('contents', 'Vbfghnru', '--reverse --unique --numeric-sort', '-k -t'),
  // A second operand is the file that uniq writes.
  uniq: shows('contents', 'cdiu', '--count', '', 1),
  'diff cmp': (args) => {
    const operands = known(args, 'Bbiqsuwy', '--brief --color', '-U')?.operands;
    return operands && { contents: operands, trees: operands };
  },
  'grep egrep fgrep': grep,
  rg: ripgrep,
  find,
  sed,
  jq,
  git,
};

/** What the command looks at, or undefined unless it is known only to read. */
export function readingOf(program: string, args: string[]): Reading | undefined {
  return entryFor(READERS, program)?.(args);
}
