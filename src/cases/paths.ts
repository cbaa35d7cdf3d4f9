import { copyFileSync, readdirSync, realpathSync, type Stats, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DRAFT_SUFFIX } from '../claude/config/edit/atomic-write.ts';

/** Installed packages: too large to copy or to search. */
export const PACKAGE_FOLDERS = ['node_modules', '.venv', 'venv'];

/** Like statSync, but undefined on any error, since the path may be any word of a command. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The files under a folder, in order, without git's, caches and installed packages. Follows links once each. */
export function* filesUnder(folder: string, seen: Set<string> = new Set()): Generator<string> {
  if (!statOf(folder)?.isDirectory() || seen.has(realpathSync(folder))) return;
  seen.add(realpathSync(folder));
  for (const name of readdirSync(folder).sort()) {
    if (name === '.git' || name === '__pycache__' || PACKAGE_FOLDERS.includes(name)) continue;
    // A temporary file that another Hookwright process is still writing.
    if (name.endsWith(DRAFT_SUFFIX)) continue;
    const path = join(folder, name);
    if (statOf(path)?.isFile()) yield path;
    else yield* filesUnder(path, seen);
  }
}

/** Makes `path` stand for `target`. Windows lets every user link a folder as a junction, but not a file. */
export function link(target: string, path: string): void {
  if (process.platform === 'win32' && statOf(target)?.isFile()) copyFileSync(target, path);
  else symlinkSync(target, path, 'junction');
}
