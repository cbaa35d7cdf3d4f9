import { PYTHON, PYTHON_NAMES } from '../claude/contract/python-line.ts';
import { findProgram } from '../support/find-program.ts';

/** The name by which a generated hook's line starts its launcher on this machine. */
export function launcherName(launcher: string, env: NodeJS.ProcessEnv): string {
  if (launcher !== PYTHON) return launcher;
  const names = PYTHON_NAMES[process.platform === 'win32' ? 'windows' : 'other'];
  return names.find((name) => findProgram(name, env)) ?? launcher;
}
