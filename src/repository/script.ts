import type { YamlValue } from './yaml-value.ts';

export type TaskRunner = 'package' | 'composer' | 'make' | 'just' | 'task';

/** Shell text that the repository keeps: a CI step, a git hook, or the body of a task. */
export interface Script {
  text: string;
  file: string;
  /** The first and last line that hold it. */
  lines: [number, number];
  /** Where it runs, from the root. */
  folder: string;
  /** `other-ci` runs on a schedule, for a release or by hand, and not on each change. */
  origin: 'ci' | 'other-ci' | 'git-hook' | 'pre-commit' | 'task';
  /** Why it cannot be repeated on a developer's machine. */
  notRepeatable?: 'deploys' | 'needs-secrets';
  /** CI starts a database or the like for it. */
  needsServices?: boolean;
  /** The files that its runner hands to it. */
  globs?: string[];
  /** Python regular expressions for the paths that its runner excludes. */
  excludes?: string[];
  /** Its runner (pre-commit or lint-staged) appends file names, so the text is not a whole command. */
  getsFileNames?: boolean;
}

/** A named script, such as a Makefile's target. */
export interface Task {
  runner: TaskRunner;
  name: string;
  folder: string;
  /** The command that starts it from its folder. */
  start: string;
  file: string;
  line: number;
  scripts: Script[];
  /** The tasks that run with it. */
  needs: string[];
}

/** A task that its runner starts by name, still without scripts or needs. */
export function emptyTask(runner: Task['runner'], name: string, folder: string, file: string, line: number): Task {
  return { runner, name, folder, start: `${runner} ${name}`, file, line, scripts: [], needs: [] };
}

export const DEPLOYING_NAME = /(?<![a-z])(deploy|publish|release|rollout|promote)/i;

export function scriptAt(value: YamlValue, rest: Omit<Script, 'text' | 'file' | 'lines'> & { text?: string }): Script {
  return { text: value.text, file: value.file, lines: value.lines, ...rest };
}
