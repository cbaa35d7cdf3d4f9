// Looks through folders as a shell glob or a recursive program would.
import { isAnchored } from '../globs.ts';
import { baseName, joinPath, pathBelow, spellingsOf } from '../paths.ts';
import type { FolderEntry, Place } from '../place.ts';
import { among } from '../shell/options.ts';
import { globMatches, hasWildcard } from '../shell/wildcards.ts';

const MOST_FOLDERS = 20_000;
/** Other people's code and tools' caches: large, and no place for the project's own files. */
const INSTALLED = 'node_modules site-packages __pycache__ .mypy_cache .pnpm-store';

/** Whether a program takes a file, or enters a folder. */
export type Takes = (path: string, isFolder: boolean) => boolean;

/** The source of a regular expression for a glob, in which `*` stays within one name and `**` does not. */
export function globSource(glob: string): string {
  return glob.replace(/\*\*\/|\*+|\[[!^]?[\w.-]+\]|\{[^{}]*\}|\\?\W/g, (piece) => {
    if (piece[0] === '*') return piece === '**/' ? '(?:.*/)?' : piece === '*' ? '[^/]*' : '.*';
    if (piece === '?') return '[^/]';
    if (piece.length === 1 || piece[0] === '\\') return `\\${piece.at(-1)}`;
    if (piece[0] === '{') return `(?:${piece.slice(1, -1).split(',').map(globSource).join('|')})`;
    return piece.replace('[!', '[^').replace(/(.)-(.)/g, (range, from, to) => (from > to ? '' : range));
  });
}

/** Makes a test of relative paths from one line of a .gitignore, without its `!`. */
export function globTest(glob: string, ignoreCase = false): Takes {
  const source = globSource(glob.replace(/^\/|\/$/g, ''));
  const expression = new RegExp(`${/\/./.test(glob) ? '^' : '(?:^|/)'}${source}$`, ignoreCase ? 'i' : '');
  return (path, isFolder) => (isFolder || !glob.endsWith('/')) && expression.test(path);
}

interface IgnoreRule {
  ignores: boolean;
  /** Whether the rule applies no matter where a search starts. */
  isSure: boolean;
  fits: Takes;
}

/** A quick test that some name in a file's path must pass for the file to match one of the globs. */
function nameTest(globs: readonly string[]): RegExp {
  const lastName = (glob: string): string => glob.split('/').findLast((name) => /[^*~]/.test(name)) ?? '*';
  return new RegExp(`^(?:${globs.map((glob) => globSource(lastName(glob))).join('|')})$`, 'i');
}

export const diskOf = (place: Place, globs: readonly string[] = ['**/']): Disk => new Disk(place, globs);

export class Disk {
  readonly place: Place;
  private readonly globs: readonly string[];
  private readonly mayMatter: (name: string) => boolean;
  private readonly listings = new Map<string, FolderEntry[] | undefined>();
  private readonly rules = new Map<string, IgnoreRule[] | undefined>();

  /** `below` leaves out files whose names show that they match none of the `globs`. */
  constructor(place: Place, globs: readonly string[]) {
    this.place = place;
    this.globs = globs.filter((glob) => glob[0] !== '!');
    const expression = nameTest(this.globs);
    this.mayMatter = (name) => expression.test(name);
  }

  list(folder: string): FolderEntry[] | undefined {
    if (!this.listings.has(folder)) this.listings.set(folder, this.place.list?.(folder));
    return this.listings.get(folder);
  }

  /** False where the hook has no file system, or the project is not on it. */
  isVisible(): boolean {
    return this.list(joinPath(this.place.projectDir)) !== undefined;
  }

  has(path: string): boolean {
    const wanted = baseName(path).toLowerCase();
    return this.list(joinPath(path, '..'))?.some(({ name }) => name.toLowerCase() === wanted) ?? false;
  }

  /** What the shell makes of an absolute path. As in zsh, `**` goes down any number of folders. */
  expand(path: string): string[] {
    if (!hasWildcard(path) || this.has(path)) return [path];
    const [parent, segment] = [joinPath(path, '..'), baseName(path)];
    return this.expand(parent).flatMap((folder) => {
      if (!hasWildcard(segment)) return [joinPath(folder, segment)];
      if (segment !== '**')
        return (this.list(folder) ?? []).flatMap(({ name }) =>
          globMatches(segment, name) ? joinPath(folder, name) : [],
        );
      const found = [folder];
      const files = this.below(
        folder,
        (each, isFolder) => baseName(each)[0] !== '.' && (!isFolder || found.push(each) > 0),
      );
      return [...found, ...files];
    });
  }

  matters(path: string): boolean {
    return spellingsOf(path, this.place).some((each) => each.split('/').some(this.mayMatter));
  }

  /**
   * The files below a folder that a program takes.
   * At the limit it throws a RangeError, unless the program would take no file that is named as in the globs.
   */
  below(root: string, takes: Takes, followsLinks = false): string[] {
    const files: string[] = [];
    const linked = new Set<string | undefined>();
    const queue = [{ folder: root, isWanted: this.matters(root) }];
    for (const { folder, isWanted } of queue) {
      if (this.listings.size > MOST_FOLDERS) {
        const mayTake = (glob: string): boolean =>
          glob.includes('/') || takes(joinPath(root, glob.replace(/[*?]/g, 'x')), false);
        if (this.globs.some(mayTake)) throw new RangeError(`${joinPath(root, '**')} (too many folders to check)`);
        break;
      }
      for (const { name, kind } of this.list(folder) ?? []) {
        // Of git's own files only the configuration is text that can hold a secret.
        if ((kind === 'link' && !followsLinks) || (folder.endsWith('/.git') && name !== 'config')) continue;
        const path = `${folder === '/' ? '' : folder}/${name}`;
        const wanted = isWanted || this.mayMatter(name) || (kind === 'link' && this.matters(path));
        if (kind === 'file' || (kind === 'link' && !this.list(path))) {
          if (wanted && takes(path, false)) files.push(path);
        } else if (!among(name, INSTALLED) && takes(path, true)) {
          const target = kind === 'link' ? this.place.realPath?.(path) : path;
          if (kind !== 'link' || !linked.has(target)) queue.push({ folder: path, isWanted: wanted });
          if (kind === 'link') linked.add(target);
        }
      }
    }
    return files;
  }

  /**
   * True if an ignore file names this very path, false if one makes an exception for it, and else undefined.
   * Above the `root` of a search, ripgrep can overlook a rule that has a slash in it, so there such a rule does not count.
   */
  isIgnored(path: string, isFolder: boolean, root = '/'): boolean | undefined {
    const folders: string[] = [];
    let inRepository = false;
    for (let at = path; !inRepository && at !== joinPath(at, '..'); ) {
      at = joinPath(at, '..');
      folders.push(at);
      inRepository = this.rulesIn(at, '.git') !== undefined;
    }
    for (const name of ['.rgignore', '.ignore', ...(inRepository ? ['.gitignore', '.git'] : [])]) {
      for (const folder of folders) {
        const isAbove = Boolean(pathBelow(root, folder));
        const rule = this.rulesIn(folder, name)?.findLast(
          ({ fits, isSure }) => (isSure || !isAbove) && fits(pathBelow(path, folder) ?? '', isFolder),
        );
        if (rule) return rule.ignores;
      }
    }
    return undefined;
  }

  /** The rules of an ignore file, or undefined if the folder has none of that name. */
  private rulesIn(folder: string, name: string): IgnoreRule[] | undefined {
    const path = `${folder}/${name}`;
    if (!this.rules.has(path)) {
      const file = joinPath(folder, name === '.git' ? '.git/info/exclude' : name);
      const isThere = this.list(folder)?.some((entry) => entry.name === name);
      const lines = isThere ? (this.place.read?.(file) ?? '').split('\n').map((line) => line.trimEnd()) : undefined;
      this.rules.set(
        path,
        lines
          ?.filter((line) => line !== '' && line[0] !== '#')
          .map((line) => ({
            ignores: line[0] !== '!',
            isSure: line[0] === '!' || !isAnchored(line),
            fits: globTest(line.replace(/^!/, '')),
          })),
      );
    }
    return this.rules.get(path);
  }
}
