import { readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { join } from 'node:path';
import { DRAFT_SUFFIX } from '../claude/config/edit/bytes.ts';

/** Installed packages: too large to copy or to search. */
export const PACKAGE_FOLDERS = ['node_modules', '.venv', 'venv'];

/** For a guess at a path, which may be any text at all. */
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
    // Another Hookwright is about to rename it.
    if (name.endsWith(DRAFT_SUFFIX)) continue;
    const path = join(folder, name);
    if (statOf(path)?.isFile()) yield path;
    else yield* filesUnder(path, seen);
  }
}
