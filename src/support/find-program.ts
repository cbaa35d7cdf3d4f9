import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findOnWindows, type ProgramStart, startOnWindows } from '../../runtime/node/windows.ts';

export function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Where a program lies on the PATH of `env`. Runs nothing. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  if (process.platform === 'win32') return findOnWindows(name, env);
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name)).find(isExecutable);
}

/** What to spawn for a program, which on Windows may be a .cmd file. */
export function startOf(program: string, args: readonly string[], env: NodeJS.ProcessEnv): ProgramStart {
  return process.platform === 'win32' ? startOnWindows(program, args, env) : { program, args, env };
}
