import { existsSync, lstatSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { dataPath, writableDataPath } from '../data-files.ts';
import type { Place } from '../place.ts';
import { git } from './git.ts';
import { sessionStart } from './transcript.ts';
import { workDir } from './work-dir.ts';

export interface Snapshot {
  /** Whether there is nothing new for the command to judge. */
  isUnchanged: boolean;
  /** Records that the command passed on this state of the work tree. */
  remember(): void;
}

const digest = (...parts: unknown[]): string =>
  require('node:crypto').createHash('sha256').update(JSON.stringify(parts)).digest('hex');
const statOf = (file: string): { size: number; mtimeMs: number } | undefined =>
  lstatSync(file, { throwIfNoEntry: false });

/**
 * Unchanged means: the command last passed on this very state, or the tree is clean and the session has not moved
 * HEAD. Outside a repository nothing can be told, and this is undefined.
 */
export async function snapshot(place: Place, transcript: string, command: string): Promise<Snapshot | undefined> {
  const root = workDir(place);
  const [top, reflog] = (await git(root, 'rev-parse', '--show-toplevel', '--git-path', 'logs/HEAD'))?.split('\n') ?? [];
  const status = await git(
    root,
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    '--',
    ':/',
    ':(exclude).claude',
  );
  if (!top || !reflog || status === undefined) return undefined;
  const files = status
    .split('\0')
    .filter(Boolean)
    .map((entry) => entry.slice(3));
  const stamps = files.map((file) => statOf(join(top, file))).map((stats) => [stats?.size, stats?.mtimeMs]);
  const state = digest(await git(root, 'rev-parse', 'HEAD'), files, stamps);
  const name = `passed-${digest(root, command).slice(0, 12)}`;
  const hasPassed = existsSync(dataPath(place, name)) && readFileSync(dataPath(place, name), 'utf8') === state;
  const hasMovedHead =
    (statOf(resolve(root, reflog))?.mtimeMs ?? 0) > (sessionStart(transcript) ?? Number.POSITIVE_INFINITY);
  return {
    isUnchanged: hasPassed || (files.length === 0 && !hasMovedHead),
    remember: () => writeFileSync(writableDataPath(place, name), state),
  };
}
