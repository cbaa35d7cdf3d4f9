// The files that a command gets to without naming them: through a glob, a folder, `find` or another search.
import { baseName, pathBelow } from '../paths.ts';
import { fileUseOf, searchOptions, searchPrints } from '../shell/file-use.ts';
import { parseFind } from '../shell/find.ts';
import { type Command, pathOf } from '../shell/model.ts';
import { among, parseOptions } from '../shell/options.ts';
import { emptied, SOMETHING } from '../shell/values.ts';
import { hasWildcard } from '../shell/wildcards.ts';
import type { Disk } from './disk.ts';
import { findTakes } from './find.ts';
import { namedByGit } from './git.ts';
import { type Search, searchOf } from './search.ts';

export interface Shown {
  path: string;
  /** What the command would print of the file's text. Absent when it may print anything. */
  selects?: Search['selects'] | undefined;
}

function searched(search: Search, paths: string[], disk: Disk): string[] {
  return paths.flatMap((path) => (disk.list(path) ? disk.below(path, search.takes(path), search.followsLinks) : path));
}

/** `passes` gets each name as `find` prints it. */
function foundBy(find: Command, disk: Disk, passes: (name: string) => boolean = () => true): string[] {
  const { roots, expression } = parseFind(find.args);
  return roots.flatMap((written) =>
    disk
      .expand(pathOf(find, written))
      .flatMap((root) =>
        disk
          .below(root, findTakes(expression, written, root), find.args[0] === '-L')
          .filter((path) => passes(written.replace(/\/$/, '') + path.slice(root.length))),
      ),
  );
}

const findsOf = (names: string, listers: Command[]): Command[] =>
  listers.filter(({ program, args }) => program === 'find' && parseFind(args).found.includes(names));

/** As in `find . | grep env` or `ls | grep env`, where `arg` stands for some of the names. Behind `head`, it may be any. */
function foundAndFiltered(arg: string, listers: Command[], disk: Disk): string[] {
  const all = `${arg.slice(0, -SOMETHING.length)}*`;
  const [first = [], later = []] = [all, arg].map((names) =>
    listers.filter(({ stdin, args }) => stdin?.split('\n').includes(names) && !parseOptions(args).has('-v')),
  );
  const passes = (name: string): boolean => {
    const picks = (filter: Command): boolean => {
      const search = searchOf(filter, disk);
      return !search || search.selects(name, name) !== undefined;
    };
    return (first.length === 0 || first.some(picks)) && later.every(picks);
  };
  const finds = findsOf(all, listers);
  if (finds.length > 0) return finds.flatMap((find) => foundBy(find, disk, passes));
  return [
    ...trackedBy(listers, disk, passes),
    ...(first[0] ? disk.expand(pathOf(first[0], all)).filter((path) => passes(baseName(path))) : []),
  ];
}

/** The files of each `git ls-files`. */
function trackedBy(listers: Command[], { place }: Disk, passes: (name: string) => boolean = () => true): string[] {
  return listers.flatMap((git) =>
    git.args.includes('ls-files')
      ? namedByGit(git, place).filter((path) => passes(pathBelow(path, git.cwd) ?? path))
      : [],
  );
}

/** The files that a search such as `grep -rl` lists. */
function listedBy(command: Command, disk: Disk): string[] {
  const search = among(command.program, 'git diff') ? undefined : searchOf(command, disk);
  if (!search || searchPrints(command.program, searchOptions(command.program, command.args)) !== 'names') return [];
  const roots = search.roots.flatMap((root) => disk.expand(pathOf(command, root)));
  return searched(search, roots, disk).filter(
    (path) => search.selects(disk.place.read?.(path) ?? '', path) !== undefined,
  );
}

/** The paths on the disk that an argument stands for. `listers` are the commands whose output it may be. */
export function pathsFor(arg: string, command: Command, listers: Command[], disk: Disk): string[] {
  if (!disk.isVisible()) return [pathOf(command, arg)];
  if (arg !== '' && emptied(arg) === '')
    return listers.flatMap((lister) => (lister === command ? [] : listedBy(lister, disk)));
  const finds = findsOf(arg, listers);
  if (finds.length > 0) return finds.flatMap((find) => foundBy(find, disk));
  const path = pathOf(command, arg);
  const filtered = arg.endsWith(SOMETHING)
    ? foundAndFiltered(arg, listers, disk)
    : arg === '*'
      ? trackedBy(listers, disk)
      : [];
  return [...(hasWildcard(arg) ? disk.expand(path) : [path]), ...filtered];
}

/** The files of which a command may print something. Throws a RangeError when there is no telling. */
export function shownBy(command: Command, listers: Command[], disk: Disk): Shown[] {
  const { program, args } = command;
  const search = searchOf(command, disk);
  const paths = (words: string[]): string[] => words.flatMap((word) => pathsFor(word, command, listers, disk));
  if (!search) {
    const files = [
      ...paths(fileUseOf(command).reads ?? []),
      ...(program === 'git' && !args.includes('ls-files') ? namedByGit(command, disk.place) : []),
    ];
    return files.map((path) => ({ path }));
  }
  const printsLines = among(program, 'git diff') || searchPrints(program, searchOptions(program, args)) === 'lines';
  if (!printsLines || !disk.isVisible()) return [];
  return searched(search, paths(search.roots), disk).map((path) => ({ path, selects: search.selects }));
}
