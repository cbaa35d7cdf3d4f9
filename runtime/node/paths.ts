// Paths as text, with forward slashes on every platform.
import type { Place } from './place.ts';

/** No system opens a longer path. */
export const LONGEST_PATH = 4096;

const NEEDS_TIDYING = /^(?!\/)|\\|\/\.{0,2}(\/|$)/;

const hasDrive = (path: string): boolean => /^[a-z]:(\/|$)/i.test(path);

/** `path` as seen from the folder `base`, without `.` and `..`. */
export function joinPath(base: string, path = ''): string {
  if (!path && !NEEDS_TIDYING.test(base)) return base;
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
  const real = place.realPath?.(written) ?? written;
  return real === written ? [written] : [...new Set([written, joinPath(real)])];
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
