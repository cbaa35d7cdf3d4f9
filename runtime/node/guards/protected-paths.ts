// Tells the project and the temporary folders from the rest of the disk.
import folders from '../../tables/folders.json' with { type: 'json' };
import { baseName, joinPath, LONGEST_PATH, pathBelow, spellingsOf } from '../paths.ts';
import type { Place } from '../place.ts';
import { type Command, pathOf, REMOTE_PLACE } from '../shell/model.ts';
import { among } from '../shell/options.ts';
import { excerpt, isKnown, unsealed } from '../shell/values.ts';
import { covers, globMatches } from '../shell/wildcards.ts';

type Zone =
  /** The root, a system folder or a home, or the folders there that hold a person's keys and documents. */
  | 'vital'
  /** The project's root or one of its parents. */
  | 'project'
  /** The project's .git folder. */
  | 'history'
  /** Something in that folder. */
  | 'in-history'
  | 'outside'
  /** Inside the project or a temporary folder. */
  | 'ours';

interface Spot {
  zone: Zone;
  path: string;
  /** The place in words, for a message. */
  label: string;
}

const isBelow = (path: string, folder: string): boolean => !!pathBelow(path, folder);

/** `folder/*` is treated as the folder itself. */
function withoutWholesale(path: string): string {
  if (!path.endsWith('*')) return path;
  const names = path.split('/');
  while (names.length > 1 && names.at(-1)?.match(folders.everything)) names.pop();
  return joinPath(`${names.join('/')}/`);
}

export class ProtectedPaths {
  private readonly place: Place;
  private readonly projects: string[];
  private readonly homes: string[];
  private readonly temporary: string[];
  /** A work tree that Claude has moved to, which is treated like the project. */
  private readonly workTrees: string[];
  private readonly holdsNothingElse: boolean;

  constructor(place: Place) {
    this.place = place;
    this.projects = spellingsOf(place.projectDir, place);
    this.homes = spellingsOf(place.homeDir, place);
    this.temporary = [...spellingsOf(place.tempDir, place), ...folders.temporary.split(' ')];
    const tree = place.workTreeOf?.(place.cwd || place.projectDir);
    const known = [...this.projects, ...this.homes];
    this.workTrees = (tree ? spellingsOf(tree, place) : []).filter(
      (top) => !known.some((folder) => covers(top, folder)),
    );
    this.holdsNothingElse = ![...this.homes, ...this.workTrees].some((folder) =>
      this.projects.some((root) => covers(root, folder)),
    );
  }

  /** Where an argument of a command points. A link is followed only if the argument goes through it. */
  locate(command: Command, arg: string): Spot {
    const written = pathOf(command, arg);
    if (command.remote) return locateRemote(written);
    const whole = withoutWholesale(written);
    const climbs = (): boolean => this.climbs(command, arg);
    const spot = this.classify(whole, climbs);
    if (spot.zone !== 'ours' || !this.place.realPath || !isKnown(whole) || whole.length > LONGEST_PATH) return spot;
    const real =
      whole !== written || /\/\.?$/.test(arg)
        ? joinPath(this.place.realPath(whole))
        : joinPath(this.place.realPath(joinPath(whole, '..')), baseName(whole));
    return real === whole ? spot : this.classify(real, climbs);
  }

  /** The path relative to the home folder, if it lies there. */
  fromHome(path: string): string | undefined {
    return this.homes.map((home) => pathBelow(path, home)).find(Boolean);
  }

  /** Whether a folder is in a temporary repository of its own: not the project, nor a work tree that shares its branches. */
  isThrowaway(folder: string): boolean {
    const isOwn = (path: string): boolean =>
      this.isScratch(path) && !this.workTrees.some((top) => pathBelow(path, top) !== undefined);
    if (!isOwn(folder) || !spellingsOf(folder, this.place).every(isOwn)) return false;
    const top = this.place.workTreeOf?.(folder);
    return !top || (this.isScratch(joinPath(top)) && this.place.read?.(joinPath(top, '.git')) === undefined);
  }

  /** Whether a file is one of the system's or the user's settings and keys. */
  isKept(path: string): boolean {
    return Boolean(path.match(folders.keptInSystem) ?? this.fromHome(path)?.match(folders.keptInHome));
  }

  /** Whether a file holds something. Undefined where the disk cannot be seen. */
  hasContent(path: string): boolean | undefined {
    const { list, read, projectDir } = this.place;
    if (!list?.(joinPath(projectDir))) return undefined;
    return (
      list(joinPath(path, '..'))?.some(({ name, kind }) => kind !== 'folder' && globMatches(baseName(path), name)) ===
        true && read?.(path) !== ''
    );
  }

  /** Whether an argument is relative to the project. It is then no temporary file, even if the project lies in /tmp. */
  private climbs({ cwd, jumped }: Command, arg: string): boolean {
    if (/^(\/|[a-z]:)/i.test(arg)) return this.projects.some((root) => unsealed(arg).startsWith(`${root}/..`));
    return !this.isScratch(joinPath(jumped ? cwd : this.place.cwd || this.place.projectDir, 'child'));
  }

  classify(path: string, climbs: () => boolean): Spot {
    const at = (zone: Zone, label: string): Spot => ({ zone, path, label: label.replace('%', () => excerpt(path)) });
    if (this.isPlainlyOurs(path)) return at('ours', '%');
    const fromRoot = path.slice(path.indexOf('/')).toLowerCase();
    if (fromRoot === '/') return at('vital', 'the whole file system');
    if (this.homes.includes(path)) return at('vital', 'the home folder (%)');
    if (this.projects.includes(path)) return at('project', 'the whole project (%)');
    if (this.homes.some((home) => covers(path, home))) return at('vital', '%, which holds the home folder');
    const isSystem =
      folders.system.split(' ').some((name) => globMatches(fromRoot.slice(1), name)) ||
      fromRoot.match(folders.systemBelow);
    if (this.projects.some((root) => covers(path, root)))
      return at(isSystem ? 'vital' : 'project', '%, which holds the project');
    if (isSystem && !this.projects.some((root) => root !== '/' && isBelow(path, root)))
      return at('vital', 'the system folder %');
    if (among(this.fromHome(path), folders.personal)) return at('vital', 'the personal folder %');
    if (this.workTrees.some((top) => covers(path, top))) return at('outside', 'the work tree %');

    for (const root of [...this.workTrees, ...this.projects]) {
      const [first = '', second] = pathBelow(path, root)?.split('/') ?? [];
      if (globMatches(first, '.git'))
        return second
          ? at('in-history', "%, part of the repository's history")
          : at('history', "the repository's history (%)");
      // A session started in the home or above it does not make everything there the project's own.
      if (first && !this.homes.some((home) => covers(root, home) && /^\.|^$/.test(this.fromHome(path) ?? '')))
        return at('ours', '%');
    }
    return !climbs() && this.isScratch(path) ? at('ours', '%') : at('outside', '%, outside the project');
  }

  /** The common case, decided quickly: below the project, with no home, work tree or .git in play. */
  private isPlainlyOurs(path: string): boolean {
    const [root = ''] = this.projects;
    return this.holdsNothingElse && /^[\w-]/.test(pathBelow(path, root) ?? '');
  }

  /** In a temporary folder, and not in a home or beside a project that happens to lie there. */
  private isScratch(path: string): boolean {
    const neighbourhoods = this.projects.map((root) => joinPath(root, '..'));
    return this.temporary.some(
      (temp) =>
        isBelow(path, temp) &&
        ![...this.homes, ...this.projects, ...neighbourhoods].some(
          (kept) => isBelow(kept, temp) && pathBelow(path, kept) !== undefined,
        ),
    );
  }
}

const byPlace = new WeakMap<Place, ProtectedPaths>();

export function protectedPathsOf(place: Place): ProtectedPaths {
  const paths = byPlace.get(place) ?? new ProtectedPaths(place);
  byPlace.set(place, paths);
  return paths;
}

function locateRemote(path: string): Spot {
  const spot = new ProtectedPaths(REMOTE_PLACE).classify(withoutWholesale(path), () => false);
  const where = excerpt(path).replace(REMOTE_PLACE.cwd, '.').replace(REMOTE_PLACE.homeDir, '~');
  // On another machine, only a name tells that a folder can be made again.
  const zone =
    spot.zone === 'ours' || path.match(folders.disposable) ? 'ours' : spot.zone === 'vital' ? 'vital' : 'outside';
  return { zone, path, label: `${where} on the other machine or container` };
}
