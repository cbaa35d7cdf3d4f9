import { appendFileSync, existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Place } from '../place.ts';
import { shellQuoted } from '../text.ts';
import { gitBashPath } from '../windows.ts';
import { workDir } from './work-dir.ts';

export interface Environment {
  variables?: Readonly<Record<string, string>>;
  /** Folders of the project. Those that exist go first on PATH. */
  path?: readonly string[];
}

/** Sets variables for Claude's later shell commands. */
export function setEnv(place: Place, { variables = {}, path = [] }: Environment): undefined {
  const file = process.env.CLAUDE_ENV_FILE;
  if (!file) throw new Error('CLAUDE_ENV_FILE is not set');
  const isWindows = process.platform === 'win32';
  const folders = path
    .map((folder) => resolve(workDir(place), folder))
    // A virtual environment's `bin` is `Scripts` on Windows.
    .map((folder) => (isWindows && !existsSync(folder) ? folder.replace(/\\bin$/, '\\Scripts') : folder))
    .filter((folder) => existsSync(folder))
    .map((folder) => (isWindows ? gitBashPath(folder) : folder));
  const lines = Object.entries(variables).map(([name, value]) => `export ${name}=${shellQuoted(value)}\n`);
  if (folders.length > 0) lines.push(`export PATH=${shellQuoted(folders.join(':'))}:"$PATH"\n`);
  // Other hooks write to this file too.
  appendFileSync(file, lines.join(''));
}
