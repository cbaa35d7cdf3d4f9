import { existsSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { type FolderEntry, GIT_TIMEOUT_MS, LARGEST_FILE, type Place } from './place.ts';

function linkTarget(path: string): string | undefined {
  try {
    return readlinkSync(path);
  } catch {
    return undefined;
  }
}

function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    // A path this long names no file, and walking up it would be slow.
    if (dirname(path) === path || path.length > 4096) return path;
    const folder = realPath(dirname(path));
    // Writing to a link whose target is missing makes that target.
    const target = Object(error).code === 'ENOENT' && linkTarget(path);
    const next = target && resolve(folder, target);
    return next && next !== path ? realPath(next) : join(folder, basename(path));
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
