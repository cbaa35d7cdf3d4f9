// The conditions on which files a call reads or writes.

import { fileMatcher, filePath } from '../file-matcher.ts';
import { isAnchored } from '../globs.ts';
import { baseName, joinPath, pathBelow, projectRelative, resolvePath } from '../paths.ts';
import type { Place, ToolCall } from '../place.ts';
import { type Disk, diskOf } from '../searches/disk.ts';
import { pathsFor, shownBy } from '../searches/reached.ts';
import { grepToolArgs } from '../searches/search.ts';
import { analyseCall, commandLineOf } from '../shell/analyse.ts';
import { fileUseOf } from '../shell/file-use.ts';
import { type Command, commandOf, pathOf } from '../shell/model.ts';
import { among } from '../shell/options.ts';
import { excerpt, isKnown } from '../shell/values.ts';
import { covers, globMatches, hasWildcard } from '../shell/wildcards.ts';
import { isHarmless, isScratch } from './harmless-writes.ts';

/** Makes a test of paths that may hold shell globs. With `whole`, a folder also stands for the files in it. */
function shellPathMatcher(
  place: Place,
  globs: readonly string[],
  allow: readonly string[],
): (path: string, whole?: boolean) => string | undefined {
  const matches = fileMatcher(place, globs, allow);
  return (path, whole = false) => {
    const direct = matches(path) ?? (whole ? matches(path, true) : undefined);
    if (direct || !(whole || hasWildcard(path))) return direct;
    // Only an anchored glob says what a plainly named folder holds.
    if (!hasWildcard(path) && !globs.some(isAnchored)) return undefined;
    const [folder, name] = [joinPath(path, '..'), baseName(path)];
    // `dist/*` is unlikely to hold a lockfile; `*.lock` in the root and `.env*` anywhere are likely to.
    const aimed = hasWildcard(name) && (name[0] !== '*' || projectRelative(folder, place) === '.');
    const roots = new Set([place.projectDir, joinPath(place.workTreeOf?.(place.cwd) ?? place.projectDir)]);
    // Each glob gives a sample of the files that it protects, since the line itself may be about to make them.
    const candidates = (aimed ? globs : globs.filter((glob) => glob.includes('/'))).flatMap((glob) => {
      if (glob[0] === '!') return [];
      const sample = glob.replace(/^(\*\*)?\//, '').replace(/\*+|\?/g, 'x');
      if (!isAnchored(glob)) return aimed && globMatches(name, sample) ? [joinPath(folder, sample)] : [];
      const files = [...roots].map((cwd) => resolvePath(sample, { ...place, cwd }));
      return files.filter((file) => covers(path, file) && (whole || !covers(path, joinPath(file, '..'))));
    });
    const reaches = [...candidates, ...(path.includes('*') ? [path.replaceAll('*', '')] : [])].some((candidate) =>
      matches(candidate),
    );
    return reaches ? (projectRelative(path, place) ?? path) : undefined;
  };
}

const SEARCHES = 'grep egrep fgrep rg ag ack';

const standsForMore = (arg: string, listers: Command[]): boolean =>
  hasWildcard(arg) || listers.some(({ program }) => program === 'find' || !isKnown(arg));

/** The state of one tool call's search for files that match the globs. */
class Look {
  private readonly place: Place;
  private readonly globs: readonly string[];
  private openDisk: Disk | undefined;
  private readonly allow: readonly string[];
  private textMatcher: ReturnType<typeof shellPathMatcher> | undefined;
  private diskMatcher: ReturnType<typeof fileMatcher> | undefined;

  constructor(place: Place, globs: readonly string[], allow: readonly string[]) {
    this.place = place;
    this.globs = globs;
    this.allow = allow;
  }

  /** The matchers are made on first use, since most commands name no file. */
  private byText(path: string, whole: boolean): string | undefined {
    this.textMatcher ??= shellPathMatcher(this.place, this.globs, this.allow);
    return this.textMatcher(path, whole);
  }

  private onDisk(path: string): string | undefined {
    this.diskMatcher ??= fileMatcher(this.place, this.globs, this.allow);
    return this.diskMatcher(path);
  }

  /** Made on first use, since most calls need no look at the disk, nor the code for one. */
  private get disk(): Disk {
    this.openDisk ??= diskOf(this.place, this.globs);
    return this.openDisk;
  }

  /** A name such as `*`, `*.json` or `.[!.]*` says little, so the disk decides what it stands for. */
  named(path: string, whole = false): string | undefined {
    return /^(\.\[!\.\])?\*/.test(baseName(path)) && this.disk.isVisible()
      ? this.onDisk(path)
      : this.byText(path, whole);
  }

  /** The first matching file of which a command would print something without naming it. */
  shown(command: Command, listers: Command[]): string | undefined {
    const hits = shownBy(command, listers, this.disk).flatMap(({ path, selects }) => {
      const hit = this.disk.matters(path) ? this.onDisk(path) : undefined;
      const text = hit && selects ? this.place.read?.(path) : undefined;
      return hit && (text === undefined || selects?.(text, path) !== undefined) ? hit : [];
    });
    return hits[0];
  }

  read(command: Command, listers: Command[]): string | undefined {
    const { reads = [] } = fileUseOf(command);
    const goesFurther =
      among(command.program, `${SEARCHES} diff`) ||
      (command.program === 'git' && command.args.some((arg) => among(arg, 'grep diff show log'))) ||
      reads.some((arg) => standsForMore(arg, listers));
    const named = reads.map((arg) => pathOf(command, arg));
    const redirected = command.redirects.flatMap(({ path, writes }) => (writes ? [] : path));
    return (
      first([...redirected, ...named], (path) => this.named(path)) ??
      (goesFurther ? this.shown(command, listers) : undefined)
    );
  }

  /** The files that a copy into a folder names there, and those that it would overwrite. */
  private copied(command: Command, source: string, folder: string): string[] {
    const target = pathOf(command, `${folder}/${baseName(source)}`);
    if (projectRelative(target, this.place) === undefined) return [];
    const overwritten = this.disk.expand(pathOf(command, source)).flatMap((from) => {
      const to = hasWildcard(baseName(source)) ? joinPath(target, `../${baseName(from)}`) : target;
      const there = (path: string): string => joinPath(to, pathBelow(path, from));
      return this.disk.list(from)
        ? this.disk.below(from, (path) => this.disk.has(there(path))).map(there)
        : this.disk.has(to)
          ? [to]
          : [];
    });
    return [target, ...overwritten];
  }

  written(command: Command, listers: Command[], line: string, commands: Command[]): string | undefined {
    const { writes = [], copies = [], removes = [] } = fileUseOf(command);
    const paths = (args: string[]): string[] =>
      args.flatMap((arg) => [
        pathOf(command, arg),
        ...(standsForMore(arg, listers) ? pathsFor(arg, command, listers, this.disk) : []),
      ]);
    const changes = (path: string, whole: boolean): string | undefined => {
      const hit = this.named(path, whole);
      return hit && !this.isScratch(path) && !isHarmless(path, command, line, commands, this.disk) ? hit : undefined;
    };
    const changed = [
      ...command.redirects.flatMap(({ path, writes }) => (writes ? path : [])),
      ...paths(writes),
      ...copies.flatMap(({ source, folder }) => this.copied(command, source, folder)),
    ];
    return first(changed, (path) => changes(path, false)) ?? first(paths(removes), (path) => changes(path, true));
  }

  /** In a temporary folder, only a glob that starts at the disk's root protects a file. */
  isScratch(path: string): boolean {
    const absolute = this.globs.filter((glob) => glob.startsWith('//'));
    return isScratch(path, this.place) && !shellPathMatcher(this.place, absolute, [])(path, true);
  }
}

const first = <T>(items: T[], find: (item: T) => string | undefined): string | undefined =>
  items.reduce<string | undefined>((found, item) => found ?? find(item), undefined);

/** A command or folder too large to analyse counts as a match, since it might touch any file. */
function orTooLarge(find: () => string | undefined): string | undefined {
  try {
    const found = find();
    return found && excerpt(found);
  } catch (error) {
    if (error instanceof RangeError) return excerpt(error.message);
    throw error;
  }
}

function throughShell(
  use: 'read' | 'written',
  call: ToolCall,
  place: Place,
  globs: readonly string[],
  allow: readonly string[],
): string | undefined {
  const { commands, cutShort } = analyseCall(call, place);
  if (commands.length === 0 && !cutShort) return undefined;
  const [look, line] = [new Look(place, globs, allow), commandLineOf(call)];
  const local = commands.filter(({ remote }) => !remote);
  const listers = local
    .filter(
      ({ program, args }) =>
        among(program, `find head tail ${SEARCHES}`) || (program === 'git' && args.includes('ls-files')),
    )
    .slice(0, 50);
  return orTooLarge(
    () => first(local, (command) => look[use](command, listers, line, commands)) ?? (cutShort ? line : undefined),
  );
}

/** The file matching the gitignore-style `globs` that a file tool or a shell command would change or remove. */
export function writes(
  call: ToolCall,
  place: Place,
  globs: readonly string[],
  allow: readonly string[] = [],
): string | undefined {
  if (!among(call.tool_name, 'Write Edit MultiEdit NotebookEdit'))
    return throughShell('written', call, place, globs, allow);
  const hit = filePath(call, place, globs, allow);
  return hit && new Look(place, globs, allow).isScratch(joinPath(place.projectDir, hit)) ? undefined : hit;
}

/** The file matching the gitignore-style `globs` whose content a file tool or a shell command would read. */
export function reads(
  call: ToolCall,
  place: Place,
  globs: readonly string[],
  allow: readonly string[] = [],
): string | undefined {
  if (!among(call.tool_name, 'Read Grep')) return throughShell('read', call, place, globs, allow);
  const { glob, path } = call.tool_input;
  const named = filePath(call, place, globs, allow);
  if (named || call.tool_name === 'Read') return named;
  const look = new Look(place, globs, allow);
  const folder = resolvePath(typeof path === 'string' ? path : '.', place);
  const aimed = typeof glob === 'string' && glob[0] !== '!' ? look.named(joinPath(folder, glob)) : undefined;
  const search = commandOf('rg', [...grepToolArgs(call), folder], folder);
  return aimed ?? orTooLarge(() => look.shown(search, []));
}
