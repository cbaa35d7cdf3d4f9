// What common programs read, print and exit with. Any other program prints something and may fail.

import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { isToolEvent, payloadFields } from '../../claude/contract/events.ts';
import { byName } from '../code/run-state.ts';
import type { Command } from '../facts.ts';
import { asLine, type InterpreterState, type Process, succeeded } from '../interpreter-state.ts';
import { textAt } from '../source-positions.ts';
import { constant, contentOf, derived, literal, optionsOf, tagsOf, trimmed, unknown, type Value } from '../values.ts';
import { launch } from './follow-command.ts';
import { runJq } from './jq.ts';

type Program = (state: InterpreterState, command: Command, process: Process) => Value;

const SUCCESS = constant(0);
const SILENT =
  /^(chmod|cp|ln|mkdir|mv|rm|rmdir|sleep|touch|afplay|paplay|aplay|say|notify-send|osascript|logger|flock)$/;
const isOption = (arg: Value): boolean => /^-./.test(literal(arg) ?? '');

function printOut(
  state: InterpreterState,
  source: Command | Pick<Command, 'at'>,
  process: Process,
  value: Value,
): Value {
  const command = 'name' in source ? source : undefined;
  state.print(process.stdout, value, source.at, { command, sentTo: process.stdoutIsStderr ? 'stderr' : 'stdout' });
  return SUCCESS;
}

/** What a filter reads: its files, or stdin. */
export function inputOf(state: InterpreterState, { at }: Command, process: Process, files: Value[]): Value {
  const readsStdin = files.every((file) => /^(-|\/dev\/stdin)$/.test(literal(file) ?? ''));
  for (const path of files) state.note('files', at, { path, isWritten: false });
  for (const file of files.map(literal)) {
    state.noteOpen(file, at, process);
    state.noteRead(file, at, process);
  }
  return readsStdin ? state.readAll(process.stdin, at) : contentOf(files.map(literal), files);
}

/** Records the keys that a pattern looks for in the payload's text, as in `"file_path": *"`. */
function noteKeys(state: InterpreterState, { at }: Command, input: Value, patterns: readonly Value[]): void {
  const { event } = state.context;
  // A tool's result can hold any key.
  if (
    input.kind !== 'json' ||
    input.of.kind !== 'field' ||
    input.of.path.length > 0 ||
    hasTrait(event, 'afterToolCall')
  )
    return;
  for (const pattern of patterns) {
    for (const [, key = ''] of (literal(pattern) ?? '').matchAll(/"(\w+)"(?: |\\s|\[\[:space:\]\])?\*?:/g)) {
      if (payloadFields(event).includes(key)) continue;
      const path = isToolEvent(event) ? ['tool_input', key] : [key];
      state.note('fields', (pattern.kind === 'constant' && pattern.at) || at, { path });
    }
  }
}

const grep: Program = (state, command, process) => {
  const words = command.args.map((arg) => literal(arg) ?? '');
  const flags = words.filter((word) => /^-[a-zA-Z]/.test(word)).join('');
  const follows = (option: RegExp, index: number): boolean => option.test(words[index - 1] ?? '');
  const given = command.args.filter((_, index) => follows(/^-[a-zA-Z]*e$/, index));
  const operands = command.args.filter(
    (arg, index) => follows(/^--$/, index) || (!isOption(arg) && !follows(/^-[a-zA-Z]*[efmABC]$/, index)),
  );
  for (const [index, arg] of command.args.entries()) {
    const [text = '', at = command.at] = [literal(arg), arg.kind === 'constant' ? arg.at : undefined];
    if (follows(/^-[a-zA-Z]*f$/, index)) state.noteRead(text, at, process);
    // A quoted word that starts with a dash is meant as a pattern, but grep takes it for an option.
    const isMistaken =
      /^\\?["']-/.test(textAt(at)) && !follows(/^(-[a-zA-Z]*e|--)$/, index) && !/^--(in|ex)clude/.test(text);
    if (!isMistaken || given.length > 0) continue;
    state.note('patterns', at, { text, dialect: 'option' });
    operands.unshift(arg);
  }
  const patterns = given.length > 0 || /f/.test(flags) ? given : operands.splice(0, 1);
  // So does one among the values of a variable.
  for (const { value } of given.length > 0 || words.includes('--') ? [] : patterns.flatMap(optionsOf)) {
    if (value.kind === 'constant' && patterns[0]?.kind === 'either' && /^-./.test(String(value.value)))
      state.note('patterns', value.at ?? command.at, { text: String(value.value), dialect: 'option' });
  }
  const dialect =
    command.name === 'egrep' || flags.includes('E') || words.includes('--extended-regexp') ? 'extended' : 'basic';
  for (const { value } of /[PF]/.test(flags) || words.some((word) => /^--(perl|fixed)/.test(word))
    ? []
    : patterns.flatMap(optionsOf)) {
    if (value.kind === 'constant')
      state.note('patterns', value.at ?? command.at, { text: String(value.value), dialect });
  }
  const input = /[rR]/.test(flags) ? unknown(['file']) : trimmed(inputOf(state, command, process, operands));
  noteKeys(state, command, input, patterns);
  const [only = unknown()] = patterns;
  if (input.kind === 'json' && patterns.length === 1 && /^\^[\w/(][^"]*$|^[^"|]*\w\$$/.test(literal(only) ?? ''))
    state.noteComparison(input.of, only, command.at, 'quoted');
  const isPlainSearch = patterns.length === 1 && only.kind === 'constant' && !flags.includes('v');
  const found = isPlainSearch ? state.noteSearch(input, only, command.at) : derived([input], 'match');
  const isQuiet = flags.includes('q') || words.some((word) => /^--(quiet|silent)$/.test(word));
  if (!isQuiet) state.flow.branch(found, () => printOut(state, command, process, asLine(found)));
  return state.statusOf(found, command.at);
};

/** awk is not followed, except for a program with one `exit` and a fixed code, which it gives on a match. */
function awkStatus(
  state: InterpreterState,
  { at }: Command,
  { stderr }: Process,
  program: Value | undefined,
  input: Value,
): Value {
  const text = literal(program) ?? '';
  const [only, another] = text.match(/\bexit\b *\w*/g) ?? [];
  if (!only || another || !/\d$/.test(only)) return derived([input], 'other');
  return state.flow.branch(
    derived([input], 'match'),
    () => {
      if (/stderr|>&2/.test(text))
        state.print(stderr, constant(text.match(/"[^"]*"/g)?.join(' ')), at, { sentTo: 'stderr' });
      return state.status(constant(only.replace(/\D/g, '')), at);
    },
    () => SUCCESS,
  );
}

/** A filter whose first `scripts` operands are not files. */
const filter =
  (scripts: number): Program =>
  (state, command, process) => {
    const takesValue = (index: number): boolean => /^-[ncdfFv]$/.test(literal(command.args[index - 1]) ?? '');
    const operands = command.args.filter(
      (arg, index) => !isOption(arg) && (command.name === 'sed' || !takesValue(index)),
    );
    const isPartial = command.name === 'head';
    const files = operands.slice(scripts);
    const input = isPartial && files.length === 0 ? process.stdin.value : inputOf(state, command, process, files);
    noteKeys(state, command, trimmed(input), operands.slice(0, scripts));
    const editsInPlace = command.name === 'sed' && command.args.some((arg) => literal(arg)?.startsWith('-i'));
    if (!editsInPlace) printOut(state, command, process, derived([input]));
    return command.name === 'awk' ? awkStatus(state, command, process, operands[0], input) : SUCCESS;
  };

const pathTool =
  (change: (path: string) => string | undefined): Program =>
  (state, command, process) => {
    const operands = command.args.filter((arg) => !isOption(arg));
    const path = operands.length === 1 ? literal(operands[0]) : undefined;
    const result = path && change(path);
    return printOut(state, command, process, asLine(result ? constant(result) : derived(operands)));
  };

function repositoryRoot(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return folder === dirname(folder) ? undefined : repositoryRoot(dirname(folder));
}

const anyProgram: Program = (state, command, process) => {
  const from = [`program.${command.name}`, ...command.args.flatMap((arg) => tagsOf(arg))];
  if (command.input.length > 0 && !command.input.includes('payload')) from.push(...command.input);
  if (!SILENT.test(command.name)) {
    printOut(state, command, process, unknown(from));
    if (process.stderr === 'stderr') state.print('stderr', unknown(from), command.at, { command, sentTo: 'stderr' });
  }
  return state.statusOf(unknown(from, 'success'), command.at, command);
};

/** Whatever its command fails with, xargs exits 123. Only a script is followed. */
const xargs: Program = (state, command, process) => {
  const input = derived([state.readAll(process.stdin, command.at)]);
  const takesValue = (index: number): boolean => /^-[InLPdsE]$/.test(literal(command.args[index - 1]) ?? '');
  const start = command.args.findIndex((arg, index) => !isOption(arg) && !takesValue(index));
  const words = start < 0 ? [] : command.args.slice(start).filter((arg) => !/^(\{\}|%)$/.test(literal(arg) ?? ''));
  const name = literal(words[0]) ?? '';
  if (/^[\w.+-]+$/.test(name)) state.note('programs', command.at, { name, tested: command.tested });
  if (!words.slice(0, 2).some((word) => /\/.*\.(sh|py|[cm]?js)$/.test(literal(word) ?? '')))
    return anyProgram(state, command, process);
  const child = { ...process, stdin: { value: constant(''), reads: [] } };
  const status = launch(state, { argv: [...words, input], at: command.at, process: child, tested: true });
  return state.flow.branch(
    succeeded(status),
    () => SUCCESS,
    () => state.status(constant(123), command.at, 'status'),
  );
};

const PROGRAMS: Record<string, Program> = {
  'grep egrep': grep,
  jq: runJq,
  'sed awk': filter(1),
  tr: filter(2),
  'cut head tail sort uniq wc base64 rev': filter(0),
  cat(state, command, process) {
    const files = command.args.filter((arg) => !isOption(arg));
    // What it passes on from a here-document or a pipe is the script's own text.
    return printOut(
      state,
      files.length > 0 ? command : { at: command.at },
      process,
      inputOf(state, command, process, files),
    );
  },
  printenv(state, command, process) {
    const name = literal(command.args[0]);
    const value = name ? state.variable(process, name, command.at, false) : unknown();
    printOut(state, command, process, asLine(value));
    return state.statusOf(value, command.at);
  },
  xargs,
  tee(state, command, process) {
    const input = state.readAll(process.stdin, command.at);
    const toStderr = command.args.some((arg) => literal(arg) === '/dev/stderr');
    state.print(toStderr ? process.stderr : 'file', input, command.at);
    return printOut(state, command, process, input);
  },
  dirname: pathTool(dirname),
  basename: pathTool(basename),
  'realpath readlink': pathTool((path) => (isAbsolute(path) ? join(path) : undefined)),
  git(state, command, process) {
    if (literal(command.args.at(-1)) !== '--show-toplevel' || process.cwd !== '.')
      return anyProgram(state, command, process);
    const { projectDir } = state.context;
    return printOut(state, command, process, asLine(constant(repositoryRoot(projectDir) ?? projectDir)));
  },
};

const BY_NAME = byName(PROGRAMS);

export const runProgram: Program = (state, command, process) =>
  (BY_NAME.get(command.name) ?? anyProgram)(state, command, process);
