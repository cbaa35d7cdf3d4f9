import { mkdirSync, rmdirSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { lock } from 'proper-lockfile';
import { statIfPresent } from '../../../support/read-text.ts';
import { UserError } from '../../../support/user-error.ts';
import { checkWritable, readBytes, realTarget, sameBytes, writeBytes } from './atomic-write.ts';

const LOCK_NAME = '.hookwright.lock';
/** A lock this old was left by a process that was killed. */
const STALE_LOCK_MS = 15_000;

/** One file's step in a transaction. Undefined bytes stand for no file. */
export interface FileChange {
  path: string;
  before: Buffer | undefined;
  after: Buffer | undefined;
  /** Gives it the executable bit. Otherwise a file that exists keeps its mode. */
  executable?: boolean;
}

function pruneEmptyFolders(folder: string, root: string): void {
  if (!folder.startsWith(root + sep)) return;
  try {
    rmdirSync(folder);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') return;
  }
  pruneEmptyFolders(dirname(folder), root);
}

/**
 * Makes the changes in order, each one atomically, and takes them all back if one fails. Folders under `root`
 * that it empties go too. It never yields, so Ctrl-C is handled before or after it; a kill leaves the first few
 * changes, so callers order them such that any first few are safe.
 */
export function applyChanges(root: string, changes: readonly FileChange[]): void {
  for (const { path } of changes) checkWritable(path);
  const undo: (() => void)[] = [];
  try {
    for (const { path, before, after, executable } of changes) {
      if (!sameBytes(readBytes(path), before)) throw new UserError(`Another program has just changed ${path}`);
      const mode = before && statSync(path).mode;
      writeBytes(path, after, executable ? (mode ?? 0o755) | 0o100 : mode);
      undo.unshift(() => writeBytes(path, before, mode));
    }
  } catch (error) {
    for (const step of undo) step();
    const fix = error instanceof UserError ? 'Try again' : 'Check the permissions and the free space, and try again';
    throw new UserError(`${(error as Error).message}. Nothing was changed. ${fix}.`);
  } finally {
    for (const { path, before, after } of changes) if (!before || !after) pruneEmptyFolders(dirname(path), root);
  }
}

/** Runs `work` while no other Hookwright changes anything under `root`. */
export async function withLock<T>(root: string, work: () => T): Promise<T> {
  const lockfilePath = join(root, LOCK_NAME);
  checkWritable(statIfPresent(root)?.isDirectory() ? root : lockfilePath);
  mkdirSync(realTarget(root), { recursive: true });
  const release = await lock(root, {
    lockfilePath,
    stale: STALE_LOCK_MS,
    retries: { retries: 600, factor: 1, minTimeout: 100 },
    // `applyChanges` notices a second writer by itself.
    onCompromised: () => {},
  }).catch(() => {
    throw new UserError(`Another Hookwright is changing ${root}. Try again, or if none runs, delete ${lockfilePath}.`);
  });
  try {
    return work();
  } finally {
    await release().catch(() => {});
  }
}
