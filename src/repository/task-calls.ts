import { folderAt } from './files.ts';
import type { Invocation } from './parse-commands.ts';
import type { TaskRunner } from './script.ts';

export interface TaskCall {
  runner: TaskRunner;
  name: RegExp;
  folder: string;
  /** Present when it runs in a monorepo's packages: those named, or all if none is. */
  workspaces?: string[];
}

const RUNNERS: Readonly<Record<string, TaskRunner>> = {
  ...Object.fromEntries(
    'npm pnpm yarn bun turbo lerna nx npm-run-all run-s run-p nr'.split(' ').map((name) => [name, 'package']),
  ),
  composer: 'composer',
  make: 'make',
  just: 'just',
  task: 'task',
};
const FOLDER_OPTION = /^(-C|--directory|--prefix|--dir|--cwd)$/;
const WORKSPACE_OPTION = /^(-F|--filter|--workspace|--scope|workspace)$/;
const EVERY_WORKSPACE = /^(-r|--recursive|-ws|--workspaces|workspaces|foreach|run-many|affected)$/;

/** Any of these names, in which `*` stands for anything. */
function anyOf(names: readonly string[]): RegExp {
  const patterns = names.map((name) => name.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*'));
  return new RegExp(`^(${patterns.join('|')})$`);
}

/** Reads a command such as `pnpm --filter web run test` or `make -C api lint`. */
export function taskCallOf({ words: [program = '', ...args], folder: from }: Invocation): TaskCall | undefined {
  if (!Object.hasOwn(RUNNERS, program)) return undefined;
  const runner = RUNNERS[program] as TaskRunner;
  const words = args.flatMap((word) => (word.startsWith('--') ? word.split('=') : word));
  const names: string[] = [];
  let folder = from;
  let workspaces: string[] | undefined = /^(turbo|lerna|nx)$/.test(program) ? [] : undefined;
  for (let word = words.shift(); word !== undefined && word !== '--'; word = words.shift()) {
    if (FOLDER_OPTION.test(word)) folder = folderAt(from, words.shift());
    else if (runner === 'package' && (WORKSPACE_OPTION.test(word) || (program === 'npm' && word === '-w')))
      workspaces = [...(workspaces ?? []), words.shift() ?? ''];
    else if (runner === 'package' && EVERY_WORKSPACE.test(word)) workspaces ??= [];
    else if (!/^(-|run(-script)?$)|=/.test(word)) names.push(program === 'npm' && word === 't' ? 'test' : word);
  }
  const isBuiltIn = program === 'bun' && args[0] === 'test';
  const isInstall = /^(npm|pnpm|yarn|bun)$/.test(program) && /^(ci|i|install|add)$/.test(args[0] ?? '');
  if (isBuiltIn || isInstall || names.length === 0) return undefined;
  const takesOne = /^(npm|pnpm|yarn|bun|nr|composer)$/.test(program);
  return { runner, name: anyOf(takesOne ? names.slice(0, 1) : names), folder, workspaces };
}

/** A command's words, where a package manager that only starts a program is left out, as in `yarn eslint .`. */
export function programLine({ words }: Invocation): string {
  return words.join(' ').replace(/^(yarn|pnpm|bun(?! test))( run)?( -s| --silent)? (?=\w)/, '');
}
