import { joinPath } from '../paths.ts';
import type { Place, ToolCall } from '../place.ts';
import type { Analysis, Shell } from './model.ts';
import { powershellAsBash } from './powershell.ts';
import { Budget } from './syntax.ts';
import { shown } from './values.ts';
import { Walk } from './walk.ts';

export function analyse(commandLine: string, place: Place): Analysis {
  const walk = new Walk(place, new Budget(commandLine));
  const shell: Shell = {
    cwd: joinPath(place.cwd || place.projectDir),
    jumped: false,
    strict: false,
    checked: new Set(),
    variables: { own: new Map(), outer: undefined },
    positional: [],
    folderStack: undefined,
    remote: false,
  };
  try {
    walk.text(commandLine.replaceAll('\r\n', '\n'), { shell, stdin: undefined, parent: undefined, depth: 0 });
  } catch (error) {
    // The walk's own limits, and the engine's on stack depth and string length.
    if (!(error instanceof RangeError)) throw error;
    walk.analysis.cutShort = true;
  }
  return walk.analysis;
}

/** The command line of a call to any shell tool, or '' for another kind of tool. */
export function commandLineOf({ tool_input }: ToolCall): string {
  return typeof tool_input.command === 'string' ? tool_input.command : '';
}

/** The last analysis, with what it asked of the disk. */
let last: { key: string; workTrees: Map<string, string | undefined>; analysis: Analysis } | undefined;

/** Analyses a command once, however many conditions and in-process hooks ask. */
export function analyseCall(call: ToolCall, place: Place): Analysis {
  const line = commandLineOf(call);
  const key = [call.tool_name, place.cwd, place.projectDir, place.homeDir, place.tempDir, line].join('\0');
  if (last?.key === key && [...last.workTrees].every(([folder, top]) => place.workTreeOf?.(folder) === top))
    return last.analysis;
  const workTrees = new Map<string, string | undefined>();
  const workTreeOf = (folder: string): string | undefined =>
    workTrees.set(folder, place.workTreeOf?.(folder)).get(folder);
  const analysis = analyse(call.tool_name === 'PowerShell' ? powershellAsBash(line) : line, { ...place, workTreeOf });
  last = { key, workTrees, analysis };
  return analysis;
}

/** A simple command that a command line would run. */
export interface SimpleCommand {
  /** The base name in lower case: `rm` for `/bin/rm`. */
  program: string;
  /** Without quotes, with known variables filled in. An unknown variable reads `${NAME}`, other unknown text `$(…)`. */
  args: string[];
  /** Where it runs, after every `cd` before it. */
  directory: string;
  /** It runs over ssh or in a container, so `directory` and its paths are not this machine's. */
  remote: boolean;
  /** The simple command as written, wrappers included. */
  text: string;
}

/**
 * Every simple command that a command line would run, in order, through chains, loops, substitutions, `sh -c` and
 * wrappers. `sudo rm x` gives both `sudo` and `rm`. Throws when the line is too deep or too long to follow to its end.
 */
export function commandsIn(commandLine: string, place: Place): SimpleCommand[] {
  const { commands, cutShort } = analyse(commandLine, place);
  if (cutShort) throw new RangeError('The command line nests or expands too far to list its commands.');
  return commands
    .filter(({ name }) => name !== '')
    .map(({ name, program, args, cwd, remote, text }) => ({
      program: shown(name) === name || name.includes('/') ? shown(program) : shown(name),
      args: args.map(shown),
      directory: shown(cwd),
      remote,
      text: shown(text),
    }));
}
