// What common programs read, print and exit with. Any other program prints something and may fail.
import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Command } from '../facts.ts';
import { asLine, type Machine, type Process } from '../machine.ts';
import { constant, derived, literal, optionsOf, tagsOf, trimmed, unknown, type Value } from '../values.ts';
import { runJq } from './jq.ts';

type Program = (machine: Machine, command: Command, process: Process) => Value;

const SUCCESS = constant(0);
const SILENT =
  /^(chmod|cp|ln|mkdir|mv|rm|rmdir|sleep|touch|afplay|paplay|aplay|say|notify-send|osascript|logger|flock)$/;
const isOption = (arg: Value): boolean => /^-./.test(literal(arg) ?? '');

function say(machine: Machine, command: Command, process: Process, value: Value): Value {
  machine.print(process.stdout, value, command.at, { command, sentTo: process.stdoutIsStderr ? 'stderr' : 'stdout' });
  return SUCCESS;
}

/** What a filter reads: its files, or stdin. */
export function inputOf(machine: Machine, { at }: Command, process: Process, files: Value[]): Value {
  const readsStdin = files.every((file) => /^(-|\/dev\/stdin)$/.test(literal(file) ?? ''));
  return readsStdin ? machine.readAll(process.stdin, at) : derived([unknown(['file']), ...files]);
}

const grep: Program = (machine, command, process) => {
  const words = command.args.map((arg) => literal(arg) ?? '');
  const flags = words.filter((word) => /^-[a-zA-Z]/.test(word)).join('');
  const follows = (option: RegExp, index: number): boolean => option.test(words[index - 1] ?? '');
  const given = command.args.filter((_, index) => follows(/^-[a-zA-Z]*e$/, index));
  const operands = command.args.filter(
    (arg, index) => follows(/^--$/, index) || (!isOption(arg) && !follows(/^-[a-zA-Z]*[efmABC]$/, index)),
  );
  const patterns = given.length > 0 || /f/.test(flags) ? given : operands.splice(0, 1);
  const dialect =
    command.name === 'egrep' || flags.includes('E') || words.includes('--extended-regexp') ? 'extended' : 'basic';
  for (const { value } of /[PF]/.test(flags) || words.some((word) => /^--(perl|fixed)/.test(word))
    ? []
    : patterns.flatMap(optionsOf)) {
    if (value.kind === 'constant')
      machine.facts.patterns.push({ ...machine.fact(value.at ?? command.at), text: String(value.value), dialect });
  }
  const input = /[rR]/.test(flags) ? unknown(['file']) : trimmed(inputOf(machine, command, process, operands));
  const [only = unknown()] = patterns;
  if (input.kind === 'json' && patterns.length === 1 && /^\^[\w/(][^"]*$|^[^"|]*\w\$$/.test(literal(only) ?? ''))
    machine.noteComparison(input.of, only, command.at, 'quoted');
  const found = derived([input], 'match');
  const isQuiet = flags.includes('q') || words.some((word) => /^--(quiet|silent)$/.test(word));
  if (!isQuiet) machine.flow.branch(found, () => say(machine, command, process, asLine(found)));
  return machine.statusOf(found, command.at);
};

/** A filter whose first `scripts` operands are not files. */
const filter =
  (scripts: number): Program =>
  (machine, command, process) => {
    const takesValue = (index: number): boolean => /^-[ncdfFv]$/.test(literal(command.args[index - 1]) ?? '');
    const operands = command.args.filter(
      (arg, index) => !isOption(arg) && (command.name === 'sed' || !takesValue(index)),
    );
    const isPartial = command.name === 'head';
    const files = operands.slice(scripts);
    const input = isPartial && files.length === 0 ? process.stdin.value : inputOf(machine, command, process, files);
    const editsInPlace = command.name === 'sed' && command.args.some((arg) => literal(arg)?.startsWith('-i'));
    if (!editsInPlace) say(machine, command, process, derived([input]));
    return command.name === 'awk' ? derived([input], 'other') : SUCCESS;
  };

const pathTool =
  (change: (path: string) => string | undefined): Program =>
  (machine, command, process) => {
    const operands = command.args.filter((arg) => !isOption(arg));
    const path = operands.length === 1 ? literal(operands[0]) : undefined;
    const result = path && change(path);
    return say(machine, command, process, asLine(result ? constant(result) : derived(operands)));
  };

function repositoryRoot(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return folder === dirname(folder) ? undefined : repositoryRoot(dirname(folder));
}

const anyProgram: Program = (machine, command, process) => {
  const from = [`program.${command.name}`, ...command.args.flatMap((arg) => tagsOf(arg))];
  if (command.input.length > 0 && !command.input.includes('payload')) from.push(...command.input);
  if (!SILENT.test(command.name)) {
    say(machine, command, process, unknown(from));
    if (process.stderr === 'stderr') machine.print('stderr', unknown(from), command.at, { command, sentTo: 'stderr' });
  }
  return machine.statusOf(unknown(from, 'success'), command.at, command);
};

const PROGRAMS: Record<string, Program> = {
  'grep egrep': grep,
  jq: runJq,
  'sed awk': filter(1),
  tr: filter(2),
  'cut head tail sort uniq wc base64 rev': filter(0),
  cat: (machine, command, process) =>
    say(
      machine,
      command,
      process,
      inputOf(
        machine,
        command,
        process,
        command.args.filter((arg) => !isOption(arg)),
      ),
    ),
  tee(machine, command, process) {
    const input = machine.readAll(process.stdin, command.at);
    const toStderr = command.args.some((arg) => literal(arg) === '/dev/stderr');
    machine.print(toStderr ? process.stderr : 'file', input, command.at);
    return say(machine, command, process, input);
  },
  dirname: pathTool(dirname),
  basename: pathTool(basename),
  'realpath readlink': pathTool((path) => (isAbsolute(path) ? join(path) : undefined)),
  git(machine, command, process) {
    if (literal(command.args.at(-1)) !== '--show-toplevel' || process.cwd !== '.')
      return anyProgram(machine, command, process);
    const { projectDir } = machine.setting;
    return say(machine, command, process, asLine(constant(repositoryRoot(projectDir) ?? projectDir)));
  },
};

const BY_NAME = new Map(
  Object.entries(PROGRAMS).flatMap(([names, run]) => names.split(' ').map((name) => [name, run])),
);

export const runProgram: Program = (machine, command, process) =>
  (BY_NAME.get(command.name) ?? anyProgram)(machine, command, process);
