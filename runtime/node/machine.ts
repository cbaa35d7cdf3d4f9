import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Place } from './place.ts';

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

/** The place of this process, for a payload's `cwd`. */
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
  };
}
