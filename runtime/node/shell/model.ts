import { baseName, joinPath, LONGEST_PATH } from '../paths.ts';
import type { Place } from '../place.ts';
import type { Options } from './options.ts';
import { SOMETHING, unsealed } from './values.ts';

/** A simple command that would run. Its strings may hold the markers of values.ts. */
export interface Command {
  /** The first word, expanded. Empty for a command that only redirects. */
  name: string;
  /** The base name in lower case, without `.exe`. */
  program: string;
  args: string[];
  cwd: string;
  /** A `cd` to an absolute path led to `cwd`, and not only steps from where Claude is. */
  jumped: boolean;
  /** It also runs if this `cd` fails. */
  uncheckedCd?: FolderChange | undefined;
  /** The source of the simple command that this is, or is part of. */
  text: string;
  stdin: string | undefined;
  /** `replaces` is a write that does not append. */
  redirects: { path: string; writes: boolean; replaces: boolean }[];
  /** It runs on another machine or in a container, so its paths are not ours. */
  remote: boolean;
  /** The wrapper or shell that starts it. */
  parent: Command | undefined;
}

export interface FolderChange {
  from: string;
  to: string;
}

export interface Analysis {
  commands: Command[];
  /** What the command line itself writes to files, by absolute path. */
  files: Map<string, string>;
  /** A limit ended the walk early, so `commands` is incomplete. */
  cutShort: boolean;
}

/** A child command or script that a command starts. */
export type ChildCommand = (
  | { argv: string[] }
  | { script: string; name?: string | undefined; args?: string[]; powershell?: boolean }
) & {
  cwd?: string | undefined;
  remote?: boolean;
  /** It reads this, not the parent's input. */
  stdin?: string;
  /** Its variables and directory outlive it, as with `eval`. */
  sameShell?: boolean;
  /** It runs later, when variables that are unknown now will have been set. */
  deferred?: boolean;
};

/** The state of one shell. A subshell is a copy with a `Variables` of its own. */
export interface Shell {
  cwd: string;
  jumped: boolean;
  uncheckedCd?: FolderChange | undefined;
  /** As under `set -e`. */
  exitsOnError?: boolean;
  /** An unknown variable is not empty, as under `set -u`. */
  strict: boolean;
  /** The unknown variables that the script has checked for being empty. Subshells share it. */
  checked: Set<string>;
  variables: Variables;
  positional: string[];
  folderStack: { folder: string; below: Shell['folderStack'] } | undefined;
  remote: boolean;
}

/** Every variable is a list, so that arrays need no case of their own. */
export interface Variables {
  own: Map<string, string[]>;
  outer: Variables | undefined;
}

export const subshell = (shell: Shell): Shell => ({ ...shell, variables: { own: new Map(), outer: shell.variables } });

export function lookUp(variables: Variables | undefined, name: string): string[] | undefined {
  return variables && (variables.own.get(name) ?? lookUp(variables.outer, name));
}

/** A command with no parent, redirection or pipeline. */
export function commandOf(program: string, args: string[], cwd: string): Command {
  const rest = { jumped: false, text: '', stdin: undefined, redirects: [], remote: false, parent: undefined };
  return { name: program, program, args, cwd, ...rest };
}

export function programOf(name: string): string {
  return baseName(name.replaceAll('\\', '/'))
    .toLowerCase()
    .replace(/\.exe$/, '');
}

/** The absolute path that an argument names. One that is too long to open names nothing that we know. */
export function pathOf(from: { cwd: string }, arg: string): string {
  return joinPath(from.cwd, arg.length > LONGEST_PATH ? SOMETHING : unsealed(arg));
}

/** Where git runs, after each `-C` among its `own` options. */
export const gitFolder = (command: Command, own: Options): string =>
  own.values('-C').reduce((cwd, step) => pathOf({ cwd }, step), command.cwd);

/** The `Place` for a command run over ssh or in a container, whose home and working folder are unknown. */
export const REMOTE_PLACE: Place = {
  projectDir: '/remote/work',
  cwd: '/remote/work',
  homeDir: '/home/remote',
  tempDir: '/tmp',
};
