// The command that runs a tool on one file, in the way that the repository runs it on all.
import { posix } from 'node:path';
import { shellWord } from '../../support/shell-quote.ts';
import { type RepositoryFiles, upwardsFrom } from '../files.ts';
import { pythonManagerOf, usesPlugAndPlay } from '../package-managers.ts';
import type { Invocation } from '../parse-commands.ts';
import { type Arguments, hasFlatConfig } from './excluded-files.ts';
import { withCargoEdition } from './formatters.ts';
import type { Tool } from './tool.ts';

/** A command, with the step or task that leads to it. */
export interface Use {
  invocation: Invocation;
  line: string;
  via: Invocation;
}

/** Options that are not kept, and whose value must not pass for an operand. */
const OTHER_VALUED =
  /^(--(.*exclude|ignore-pattern|cache-(location|strategy|dir)|ext|skip|(output-)?(format|file)|reporter|log-?level|jobs|workers|threads|concurrency)|-[foj])$/;
/** The options of a launcher that choose the environment. */
const LAUNCHER_OPTION =
  /^(--(with(-\w+)?|(only-|no-)?group|(no-)?extra|all-(extras|groups|packages)|(only-|no-)?dev|no-(default-groups|project|sync)|isolated|python|package|project|from|spec|environment)|-[pe])(=|$)/;
const PYTHON_LAUNCHER = /^(uvx|uv tool run|(uv|poetry|pdm|pipenv|hatch|rye|pixi|pipx) run)/;

const isFixed = (words: readonly string[]): boolean => !/[$`]|\{\w*\}/.test(words.join());
const isAmong = (list: string | undefined, option: string): boolean =>
  list !== undefined && new RegExp(`^(${list.replaceAll(' ', '|')})$`).test(option);

/** Splits a command's arguments into the options to keep, the values of all options, and the operands. */
export function argumentsOf(tool: Tool, { invocation: { words }, line, via }: Use): Arguments & { kept: string[] } {
  const afterName = line.slice(tool.runs.exec(line)?.[0].length).trim();
  const start = words.findIndex((_, index) => words.slice(index).join(' ') === afterName);
  // As in `npm run lint -- --max-warnings 0`.
  const passed =
    via.words === words ? undefined : /^(npm|pnpm|yarn|bun) (?:run )?\w\S* (-.*)/.exec(via.words.join(' '));
  const args = [...(start < 0 ? [] : words.slice(start)), ...(passed?.[2]?.split(' ') ?? [])];
  const found: Arguments & { kept: string[] } = { kept: [], values: [], operands: [] };
  for (let word = args.shift(); word !== undefined; word = args.shift()) {
    const [, option = '', attached] = /^(-\w(?=\d+$)|[^=]*)=?(.+)?/s.exec(word) ?? [];
    const isKept = isAmong(tool.valueOptions, option);
    if (!word.startsWith('-')) found.operands.push(word);
    else if (isAmong(tool.flags, word)) found.kept.push(word);
    else if (isKept || (OTHER_VALUED.test(option) && !tool.oneFile.includes(` ${option}`))) {
      const value = attached ?? args.shift() ?? '';
      const whole = attached ? [word] : [word, value];
      found.values.push([option, value]);
      if (isKept && isFixed(whole)) found.kept.push(whole.map(shellWord).join(' '));
    }
  }
  return found;
}

function pythonLauncher(files: RepositoryFiles, folder: string, uses: readonly Use[]): string {
  const use = uses.find(({ invocation }) => PYTHON_LAUNCHER.test(invocation.launcher))?.invocation;
  const manager = pythonManagerOf(files, folder);
  const name = use ? PYTHON_LAUNCHER.exec(use.launcher)?.[0] : manager && `${manager.name} run`;
  if (!name) return '';
  const options = use?.launcherOptions.filter((words) => LAUNCHER_OPTION.test(words[0] ?? '') && isFixed(words)) ?? [];
  // Otherwise uv writes its lockfile. `--frozen` needs one, and `--no-sync` takes the environment as it is.
  const isLocked = upwardsFrom(folder).some((each) => files.has(posix.join(each, 'uv.lock')));
  const mayLock = name === 'uv run' && !options.flat().some((word) => /^--no-(project|sync)$/.test(word));
  const frozen = mayLock ? [isLocked ? '--frozen' : '--no-sync'] : [];
  return `${[name, ...frozen, ...options.flat().map(shellWord)].join(' ')} `;
}

/** What goes in front, so that the repository's own version runs. A hook finds node_modules/.bin by itself. */
export function launcherOf(
  files: RepositoryFiles,
  tool: Tool,
  folder: string,
  uses: readonly Use[],
  isDeclared: boolean,
): string {
  const seen = uses.map(({ invocation }) => invocation.launcher);
  if (tool.ecosystem === 'node') return usesPlugAndPlay(files, folder) ? 'yarn ' : '';
  if (tool.ecosystem === 'php') return 'vendor/bin/';
  if (tool.ecosystem === 'ruby') return isDeclared || seen.includes('bundle exec') ? 'bundle exec ' : '';
  if (tool.ecosystem === 'go') return seen.includes('go tool') ? 'go tool ' : '';
  return tool.ecosystem === 'python' ? pythonLauncher(files, folder, uses) : '';
}

function rustCommand(files: RepositoryFiles, tool: Tool, uses: readonly Use[], kept: readonly string[]): string {
  const toolchain = uses.map(({ line }) => /^\S+ (\+[\w.-]+)/.exec(line)?.[1]).find(Boolean);
  const program = toolchain ? tool.oneFile.replace(' ', ` ${toolchain} `) : tool.oneFile;
  const hasCargo = files.projects.some((folder) => files.has(posix.join(folder, 'Cargo.toml')));
  const command = [program, ...kept].join(' ');
  return hasCargo && !command.includes('--edition') ? withCargoEdition(command) : `${command} {file}`;
}

export function commandFor(
  files: RepositoryFiles,
  tool: Tool,
  { folder, launcher, uses, kept }: { folder: string; launcher: string; uses: readonly Use[]; kept: readonly string[] },
): string {
  if (tool.name === 'rustfmt') return rustCommand(files, tool, uses, kept);
  // `uvx ruff@0.6.1` names the version.
  const pinned = uses.find(
    ({ invocation }) => /^(uvx|uv tool)/.test(launcher) && /^[\w-]+@[\w.]+$/.test(invocation.program),
  );
  const [wider, widerCommand] = tool.widerUse ?? [];
  const oneFile = widerCommand && uses.some(({ line }) => wider?.test(line)) ? widerCommand : tool.oneFile;
  const program = pinned ? oneFile.replace(/^\S+/, pinned.invocation.program) : oneFile;
  const countsIgnored =
    tool.name === 'eslint' && kept.join().includes('--max-warnings') && hasFlatConfig(files, folder);
  return [launcher + program, ...kept, ...(countsIgnored ? ['--no-warn-ignored'] : []), '{file}'].join(' ');
}
