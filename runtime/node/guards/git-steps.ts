// The git commands of a line, each with the checkout that it reaches.
import table from '../../tables/git-workflow.json' with { type: 'json' };
import { isInside, joinPath } from '../paths.ts';
import type { Place, ToolCall } from '../place.ts';
import { analyseCall } from '../shell/analyse.ts';
import { fileUseOf } from '../shell/file-use.ts';
import { type Command, gitFolder, pathOf } from '../shell/model.ts';
import { among, entryFor, gitSubcommand, type Options, parseOptions } from '../shell/options.ts';
import { isKnown } from '../shell/values.ts';

export interface Step {
  command: Command;
  /** Empty for another program than git. */
  subcommand: string;
  options: Options;
  /** The values of `git -c`. */
  settings: string[];
  /** The `NAME=value` that the line gives it. */
  variables: string[];
  /** Where it runs, after `-C`. */
  folder: string;
  /** The top of its work tree. Undefined outside a repository, and in one that the line starts with `git init`. */
  checkout: string | undefined;
}

/** What git prints in a folder, or '' if it refuses. */
export function gitSays(place: Place, folder: string, ...args: string[]): string {
  const printed = place.git?.(['-C', folder, ...args]);
  if (printed === undefined) throw new Error('git did not answer in time');
  return printed.trim();
}

/** Spells out shortened options, and drops the attached values of -u and -S, whose letters are no flags. */
function optionsOf(subcommand: string, args: string[]): Options {
  const valued = entryFor(table.valued, subcommand) ?? '';
  const spelled = args.map((arg, at) => {
    if (among(args[at - 1], valued)) return arg;
    const name = /^--[\w-]{3,}/.exec(arg)?.[0];
    const [whole, other] = valued.split(' ').filter((each) => name && each.startsWith(name));
    if (name && whole && !other && name !== '--force') return whole + arg.slice(name.length);
    return subcommand === 'commit' ? arg.replace(/^(-[aeinopqsvz]*[uS]).*/s, '$1') : arg;
  });
  return parseOptions(spelled, valued);
}

/** The assignments that stand before a command, or before a wrapper or shell that starts it. */
function assignmentsFor(command: Command | undefined): string[] {
  if (!command) return [];
  const leading = command.text.match(/\w+=(?:"[^"]*"|'[^']*'|[^\s"'])*(?:\s|\\\n)+/gy) ?? [];
  const given = among(command.program, 'env cross-env sudo') ? command.args.filter((arg) => /^\w+=/.test(arg)) : [];
  return [...assignmentsFor(command.parent), ...leading.map((each) => each.replace(/["']|[\s\\]+$/g, '')), ...given];
}

/** Every command of a shell call that runs on this machine, in order. Throws if the line cannot be followed. */
export function stepsOf(call: ToolCall, place: Place): Step[] {
  const { commands, cutShort } = analyseCall(call, place);
  if (cutShort) throw new Error('the command nests or expands too far to be checked; split it into simpler ones');
  const exported = new Map<string, string>();
  // The work trees that the line makes, and whether each is a new repository.
  const made = new Map<string, boolean>();
  const checkoutOf = (folder: string): string | undefined => {
    const existing = place.workTreeOf?.(folder);
    const own = [...made.keys()].findLast((top) => isInside(folder, top) && top.length > (existing?.length ?? 0));
    return own ? (made.get(own) ? undefined : own) : existing && joinPath(existing);
  };
  return commands
    .filter(({ remote }) => !remote)
    .map((command) => {
      const { program, args } = command;
      if (among(program, 'export declare unset'))
        for (const arg of args) exported.set(arg.replace(/=.*/s, ''), program === 'unset' ? '' : arg);
      const { own, subcommand, rest } = gitSubcommand(program === 'git' ? args : []);
      const options = optionsOf(subcommand, rest);
      const given = subcommand ? assignmentsFor(command) : [];
      const variables = [
        ...new Map([...exported, ...given.map((each) => [each.replace(/=.*/s, ''), each] as const)]).values(),
      ];
      const folder = gitFolder(command, own);
      const gitDir = own.values('--git-dir')[0] ?? variables.find((each) => each.startsWith('GIT_DIR='))?.slice(8);
      const checkout = subcommand ? checkoutOf(pathOf({ cwd: folder }, gitDir ?? '.')) : undefined;
      const [first, second] = options.operands;
      const cloned = second ?? first?.replace(/(\.git)?\/*$/, '').replace(/.*[/:]/, '');
      if (subcommand === 'init') made.set(pathOf({ cwd: folder }, first ?? '.'), true);
      if (subcommand === 'clone' && cloned) made.set(pathOf({ cwd: folder }, cloned), false);
      if (subcommand === 'worktree' && first === 'add' && second) made.set(pathOf({ cwd: folder }, second), false);
      return { command, subcommand, options, settings: own.values('-c --config-env'), variables, folder, checkout };
    });
}

/** Whether a git command only tells what it would do. */
export function isDryRun({ subcommand, options }: Step): boolean {
  return options.has('-h --help') || options.hasLong(subcommand === 'push' ? '-n --dry-run' : '--dry-run');
}

export function filesWrittenBy({ command, subcommand }: Step): string[] {
  const { writes = [], removes = [], copies = [] } = subcommand ? {} : fileUseOf(command);
  const named = [...writes, ...removes, ...copies.map(({ folder }) => folder)].map((file) => pathOf(command, file));
  return [...named, ...command.redirects.filter((each) => each.writes).map(({ path }) => path)].filter(isKnown);
}

/** Whether a step evidently changes files of this checkout that git does not ignore. */
export function changesFilesOf(checkout: string, step: Step, place: Place): boolean {
  const { subcommand, options } = step;
  if (subcommand) {
    const harmless = entryFor(table.changeFilesUnless, subcommand);
    const isIdle =
      isDryRun(step) || options.has(harmless ?? '') || (subcommand === 'stash' && options.operands[0] === 'list');
    return harmless !== undefined && step.checkout === checkout && !isIdle;
  }
  return filesWrittenBy(step).some(
    (file) =>
      isInside(file, checkout) &&
      !isInside(file, `${checkout}/.git`) &&
      !gitSays(place, checkout, 'check-ignore', '--', file),
  );
}
