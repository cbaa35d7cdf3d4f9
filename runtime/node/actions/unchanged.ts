import { existsSync, lstatSync, readdirSync, readFileSync, type Stats, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Payload } from '../../../src/claude/contract/payloads.ts';
import { dataPath, writableDataPath } from '../data-files.ts';
import type { Place } from '../place.ts';
import { digest } from './digest.ts';
import { git } from './git.ts';
import { mayHaveDeleted, turnStart } from './transcript.ts';
import { workDir } from './work-dir.ts';

export interface Snapshot {
  /** Whether there is nothing new for the command to judge. */
  isUnchanged: boolean;
  /** Records that this state of the files has been dealt with. */
  remember(hasPassed: boolean): void;
}

const MAX_FILES = 200_000;
const NOT_THE_PROJECT = ['.git', '.claude'];
/** Stands in for .gitignore outside a repository. */
const GENERATED = /^(node_modules|\.?venv|__pycache__|\.\w*cache|\.tox|\.?coverage|target|\.DS_Store)$/;

function statOf(file: string): Stats | undefined {
  try {
    return lstatSync(file);
  } catch {
    return undefined;
  }
}

/** With the time of the inode's change, which `mv` and `cp -p` cannot keep. */
const changedAt = (stats?: Stats): number => Math.max(stats?.mtimeMs ?? 0, stats?.ctimeMs ?? 0);
const namesIn = (listing?: string): string[] => listing?.split('\0').filter(Boolean) ?? [];

/** Adds the files that git does not ignore, also those of submodules. A deleted one has no stats. */
async function addFiles(files: Map<string, Stats | undefined>, folder: string, start?: number): Promise<void> {
  const listing = existsSync(join(folder, '.git'))
    ? await git(folder, 'ls-files', '-z', '--cached', '--others', '--exclude-standard')
    : undefined;
  const names = listing === undefined ? readdirSync(folder).filter((name) => !GENERATED.test(name)) : namesIn(listing);
  if (listing !== undefined && start) {
    // What `git rm` or a commit has deleted is no longer listed.
    const deleted = (commit: string): Promise<string | undefined> =>
      git(folder, 'diff-index', '-z', '--name-only', '--cached', '--diff-filter=D', commit, '--');
    const before = `HEAD@{${Math.floor(start / 1000) - 1} +0000}`;
    for (const name of namesIn((await deleted(before)) ?? (await deleted('HEAD')))) names.push(name);
  }
  for (const name of names) {
    if (name.split('/').some((part) => NOT_THE_PROJECT.includes(part))) continue;
    if (files.size > MAX_FILES) throw new Error('too many files');
    const path = join(folder, name);
    const stats = statOf(path);
    if (stats?.isDirectory()) await addFiles(files, path, start);
    else files.set(path, stats);
  }
}

/** The top of the repository, unless there is none or it ignores the project. */
async function repositoryOf(root: string): Promise<string | undefined> {
  const up = await git(root, 'rev-parse', '--show-cdup').catch(() => undefined);
  if (up === undefined || (up.trim() && (await git(root, 'check-ignore', '.')))) return undefined;
  return join(root, up.trim(), '.');
}

function hasChangedSince(
  start: number,
  top: string,
  files: Map<string, Stats | undefined>,
  sameNames: boolean | undefined,
  transcript: string,
): boolean {
  const isNew = (path: string): boolean => changedAt(statOf(path) ?? statOf(dirname(path))) > start;
  const folders = new Set([top]);
  for (const [file, stats] of files) {
    if (stats ? changedAt(stats) > start : !sameNames && isNew(file)) return true;
    for (let folder = dirname(file); folder.length > top.length; folder = dirname(folder)) folders.add(folder);
  }
  if (sameNames) return false;
  // A deleted untracked file shows only in its folder's time. A new cache changes that too, but is still there.
  const hasNewEntry = (folder: string): boolean =>
    readdirSync(folder).some((name) => name !== '.git' && changedAt(statOf(join(folder, name))) > start);
  const changed = [...folders].filter(isNew);
  return (
    changed.some((folder) => sameNames === false || !existsSync(folder) || !hasNewEntry(folder)) ||
    (changed.length > 0 && mayHaveDeleted(transcript, start))
  );
}

/**
 * Unchanged means that the files are as they were when the command last passed or this session last stopped, or that
 * none has changed since the turn began. Where nothing tells when that was, a clean work tree counts as unchanged at first.
 */
export async function snapshot(input: Payload, place: Place, command: string): Promise<Snapshot> {
  const root = workDir(place);
  // Claude Code makes this socket as it starts, also in a session that keeps no transcript.
  const start = turnStart(input.transcript_path) ?? statOf(process.env.CLAUDE_CODE_MESSAGING_SOCKET ?? '')?.mtimeMs;
  const repository = await repositoryOf(root);
  const files = new Map<string, Stats | undefined>();
  await addFiles(files, repository ?? root, start);
  const present = [...files.keys()].filter((file) => files.get(file)).sort();
  const names = digest(present);
  const state = digest(
    names,
    present.map((file) => [files.get(file)?.size, files.get(file)?.mtimeMs, files.get(file)?.ctimeMs]),
  );
  const name = `checked-${digest(root, command)}`;
  const saved = existsSync(dataPath(place, name)) ? readFileSync(dataPath(place, name), 'utf8').split(' ') : [];
  const [lastState, lastNames, settledFor] = saved;
  const asker = digest(input.session_id, input.agent_id);
  const hasChanged = async (): Promise<boolean> => {
    if (lastState === state && (settledFor === 'all' || (start && settledFor === asker))) return false;
    if (start)
      return hasChangedSince(
        start,
        repository ?? root,
        files,
        lastNames ? lastNames === names : undefined,
        input.transcript_path,
      );
    if (!repository || (lastState && lastState !== state)) return true;
    return (await git(root, 'status', '--porcelain', '-unormal', '--', ':/', ':(exclude).claude')) !== '';
  };
  return {
    isUnchanged: !(await hasChanged()),
    remember(hasPassed) {
      try {
        const stillPasses = hasPassed || (lastState === state && settledFor === 'all');
        writeFileSync(writableDataPath(place, name), `${state} ${names} ${stillPasses ? 'all' : asker}`);
      } catch {
        // Failing to save this only costs one more run of the check.
      }
    },
  };
}
