import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type FolderEntry, GIT_TIMEOUT_MS, LARGEST_FILE, type Place } from './place.ts';

function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    // A path this long names no file, and walking up it would be slow.
    return dirname(path) === path || path.length > 4096 ? path : join(realPath(dirname(path)), basename(path));
  }
}

function workTreeOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder || folder.length > 4096 ? undefined : workTreeOf(dirname(folder));
}

function list(folder: string): FolderEntry[] | undefined {
  try {
    return readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      kind: entry.isDirectory() ? 'folder' : entry.isSymbolicLink() ? 'link' : 'file',
    }));
  } catch {
    return undefined;
  }
}

function read(file: string): string | undefined {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= LARGEST_FILE ? readFileSync(file, 'utf8') : undefined;
  } catch {
    return undefined;
  }
}

function git(args: string[]): string | undefined {
  const options = { encoding: 'utf8', timeout: GIT_TIMEOUT_MS, maxBuffer: Infinity };
  const { stdout, signal } = require('node:child_process').spawnSync('git', args, options);
  return signal ? undefined : (stdout ?? '');
}

/** A `Place` backed by this process's environment and file system. */
export function placeAt(cwd: unknown): Place {
  const { env } = process;
  const current = typeof cwd === 'string' && cwd !== '' ? cwd : process.cwd();
  return {
    projectDir: env.CLAUDE_PROJECT_DIR || current,
    cwd: current,
    homeDir: env.HOME || env.USERPROFILE || require('node:os').homedir(),
    tempDir: env.TMPDIR || env.TEMP || '/tmp',
    realPath,
    workTreeOf,
    list,
    read,
    git,
  };
}
