// Paths as text, with forward slashes on every platform.
import { isAnchored, isListed } from './globs.ts';
import type { Place, ToolCall } from './place.ts';

/** No system opens a longer path. */
export const LONGEST_PATH = 4096;

const NEEDS_TIDYING = /^[^/]|\/\.{0,2}(\/|$)/;

const hasDrive = (path: string): boolean => /^[a-z]:(\/|$)/i.test(path);

/** `path` as seen from the folder `base`, without `.` and `..`. */
export function joinPath(base: string, path = ''): string {
  const from = base.replaceAll('\\', '/');
  let full = path.replaceAll('\\', '/');
  // Git Bash spells C:/ as /c/.
  if (hasDrive(from)) full = full.replace(/^\/([a-z])(\/|$)/i, '$1:/');
  if (!full.startsWith('/') && !hasDrive(full)) full = full && from ? `${from}/${full}` : from || `/${full}`;
  if (!NEEDS_TIDYING.test(full)) return full;
  const drive = hasDrive(full) ? full.slice(0, 2).toUpperCase() : '';
  const names: string[] = [];
  for (const name of full.slice(drive.length).split('/')) {
    if (name === '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
  }
  return `${drive}/${names.join('/')}`;
}

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The absolute path that Claude means by `path`: `~` is the home, and a relative path starts at `place.cwd`. */
export function resolvePath(path: string, place: Place): string {
  return /^~([/\\]|$)/.test(path) ? joinPath(place.homeDir, `.${path.slice(1)}`) : joinPath(place.cwd, path);
}

/** What is left of `path` below `folder`, both from `joinPath`: '' for the folder itself, undefined outside it. */
export function pathBelow(path: string, folder: string): string | undefined {
  const prefix = folder.endsWith('/') ? folder : `${folder}/`;
  const start = `${path}/`.slice(0, prefix.length);
  const same = start === prefix || (hasDrive(prefix) && start.toLowerCase() === prefix.toLowerCase());
  return same ? path.slice(prefix.length) : undefined;
}

/** Whether an absolute path is `folder` or lies below it. */
export function isInside(path: string, folder: string): boolean {
  return pathBelow(joinPath(path), joinPath(folder)) !== undefined;
}

/** An absolute path as written and, when that differs, with its symbolic links followed. */
export function spellingsOf(path: string, place: Place): string[] {
  const written = joinPath(path);
  return [...new Set([written, joinPath(place.realPath?.(written) ?? written)])];
}

/** The path from the project's root ('.' for the root itself), or undefined outside the project. */
export function projectRelative(path: string, place: Place): string | undefined {
  const roots = spellingsOf(place.projectDir, place);
  for (const spelling of spellingsOf(resolvePath(path, place), place)) {
    const relative = roots.map((root) => pathBelow(spelling, root)).find((rest) => rest !== undefined);
    if (relative !== undefined) return relative || '.';
  }
  return undefined;
}

/** One file's path from each place where a glob can start. */
interface Spellings {
  project: string[];
  home: string[];
  root: string;
}

/** Makes a test of absolute paths, which gives the matching file (project-relative when inside) or undefined. */
export function fileMatcher(
  place: Place,
  globs: readonly string[],
  allow: readonly string[] = [],
): (path: string, isFolder?: boolean) => string | undefined {
  const projectRoots = spellingsOf(place.projectDir, place);
  const homes = spellingsOf(place.homeDir, place);
  const compile = (list: readonly string[]): ((from: Spellings) => boolean) => {
    const startingWith = (start: string): string[] =>
      list.filter((glob) => glob.startsWith(start, Number(glob[0] === '!'))).map((glob) => glob.replace(start, '/'));
    const [home, absolute] = [startingWith('~/'), startingWith('//')];
    const relative = list.filter((glob) => !/^!?[~/]\//.test(glob));
    const anywhere = list.filter((glob) => !isAnchored(glob));
    return (from) =>
      (from.project.length ? from.project.some((path) => isListed(path, relative)) : isListed(from.root, anywhere)) ||
      from.home.some((path) => isListed(path, home)) ||
      isListed(from.root, absolute);
  };
  const [listed, allowed] = [compile(globs), compile(allow)];
  const matches = (path: string, suffix: string): boolean => {
    // Permission rules spell C:/a as //c/a.
    const root = path.replace(/^(\w):/, '/$1').slice(1);
    // A Python environment in a folder named .env is not the file that the glob `.env` means.
    if (!root || /\/\.env\/(bin|lib|Scripts)\//.test(path)) return false;
    const workTree = place.workTreeOf?.(joinPath(path, '..'));
    const below = (folders: string[]): string[] =>
      folders.flatMap((folder) => pathBelow(path, folder) || []).map((rest) => rest + suffix);
    const project = below(workTree ? [...projectRoots, joinPath(workTree)] : projectRoots);
    const from = { project, home: below(homes), root: root.replace(/\/$/, '') + suffix };
    return listed(from) && !allowed(from);
  };
  return (path, isFolder = false) => {
    if (path.length > LONGEST_PATH) return undefined;
    const hit = spellingsOf(path, place).find((spelling) => matches(spelling, isFolder ? '/' : ''));
    return hit && (projectRelative(hit, place) ?? hit);
  };
}

/** The file that a file tool's input names, if it matches the gitignore-style `globs` and none of `allow`. */
export function filePath(
  call: ToolCall,
  place: Place,
  globs: readonly string[],
  allow: readonly string[] = [],
): string | undefined {
  const { file_path, notebook_path, path } = call.tool_input;
  const named = file_path ?? notebook_path ?? path;
  if (typeof named !== 'string' || named === '') return undefined;
  return fileMatcher(place, globs, allow)(resolvePath(named, place), call.tool_name === 'Grep');
}
