import { isAbsolute, join } from 'node:path';
import { unescaped } from '../backslash-escapes.ts';
import { byName } from '../code/run-state.ts';
import { asLine } from '../interpreter-state.ts';
import { isVendored } from '../script-files.ts';
import { codeOfFile } from '../source-positions.ts';
import { concat, constant, derived, literal, mapOptions, tagsOf, trimmed, unknown, type Value } from '../values.ts';
import { dispatch, type Words } from './commands.ts';
import { plainTest } from './conditions.ts';
import { inlineCode, loadScript } from './follow-command.ts';
import { runSource } from './run-shell.ts';
import type { Shell } from './shell-state.ts';
import { joined } from './word-expansion.ts';

type Builtin = (shell: Shell, args: Value[], words: Words) => Value;

const SUCCESS = constant(0);

function withEscapes(value: Value, quotesToo: boolean = false): Value {
  if (value.kind === 'text') return concat(value.pieces.map((piece) => withEscapes(piece, quotesToo)));
  if (value.kind !== 'constant') return value;
  return constant(unescaped(String(value.value), quotesToo ? '"' : ''), value.at);
}

function say(shell: Shell, value: Value, { at }: Words): Value {
  const { stdout, stdoutIsStderr } = shell.process;
  shell.state.print(stdout, value, at, { sentTo: stdoutIsStderr ? 'stderr' : 'stdout' });
  return SUCCESS;
}

function noteJson({ state, process }: Shell, text: Value, { at }: Words): void {
  const json = state.flow.possible(text).find(({ value }) => value.kind === 'json')?.value;
  if (json && (typeof process.stdout !== 'string' || process.stdout === 'stdout'))
    state.note('unescapedJson', at, { json });
}

const echo: Builtin = (shell, args, words) => {
  const flags = /^-[neE]+$/.exec(literal(args[0]) ?? '')?.[0] ?? '';
  // The `echo` of /bin/sh has no `-e`, and always reads backslashes.
  const takesFlags = flags !== '' && (shell.isBash || flags === '-n');
  const text = joined(args.slice(takesFlags ? 1 : 0));
  const readsEscapes = flags.includes('e') || !shell.isBash;
  if (readsEscapes) noteJson(shell, text, words);
  const shown = readsEscapes ? mapOptions(text, withEscapes) : text;
  return say(shell, takesFlags && flags.includes('n') ? shown : asLine(shown), words);
};

const printf: Builtin = (shell, args, words) => {
  const variable = literal(args[0]) === '-v' ? literal(args[1]) : undefined;
  const [format = constant(''), ...values] = args.slice(variable ? 2 : literal(args[0]) === '--' ? 1 : 0);
  noteJson(shell, format, words);
  const template = withEscapes(format, shell.isBash);
  const parts = literal(template)?.split(/(%[-+ #\d.*]*[a-zA-Z%])/);
  const at = template.kind === 'constant' ? template.at : undefined;
  const pieces = parts ? [] : [template, ...values.splice(0)];
  do {
    const left = values.length;
    for (const part of parts ?? []) {
      if (part === '%%' || !part.startsWith('%')) pieces.push(constant(part.replace('%%', '%'), at));
      else pieces.push(/^%[sdb]$/.test(part) ? (values.shift() ?? constant('')) : derived(values.splice(0, 1)));
    }
    if (values.length === left) break;
  } while (values.length > 0);
  const [first, second, third] = pieces.filter((piece) => literal(piece) !== '');
  const text = first && literal(second) === '\n' && !third ? asLine(first) : concat(pieces);
  if (variable) shell.set(variable, text);
  return variable ? SUCCESS : say(shell, text, words);
};

const read: Builtin = (shell, args, { at }) => {
  const words = args.map((arg) => literal(arg) ?? '');
  const takesValue = (word: string = ''): boolean => /^-\w*[dnNptu]$/.test(word);
  const names = words.filter((word, index) => /^\w+$/.test(word) && !takesValue(words[index - 1]));
  const isPartial = words.some((word) => /^-\w*[nNu]/.test(word));
  const input = isPartial ? derived([shell.process.stdin.value]) : shell.state.readAll(shell.process.stdin, at);
  const isWhole = words.some((word) => /^-\w*d/.test(word));
  const keepsText =
    names.length < 2 && (isWhole || input.kind === 'json') && !words.some((word) => /^-\w*a/.test(word));
  for (const name of names.length > 0 ? names : ['REPLY'])
    shell.set(name, keepsText ? trimmed(input) : derived([input]));
  // Reading to the end of the input counts as a failure.
  return shell.state.statusOf(unknown([], isWhole && !shell.tested && words.includes('') ? 'match' : 'other'), at);
};

const source: Builtin = (shell, [path = unknown(), ...args], { at }) => {
  const { state } = shell;
  const language = shell.isBash ? 'bash' : 'sh';
  state.note('commands', at, { name: 'source', args: [path], input: [], tested: shell.tested });
  const launched = loadScript(state, path, { at, process: shell.process }, { how: 'sourced', args, language });
  const script = launched?.script;
  if (script && isVendored(script.file, script.text)) {
    state.note('programs', at, { name: 'jq', tested: false });
    state.unknownCode();
    return SUCCESS;
  }
  // Files of variables hold secrets and differ from one machine to the next.
  if (!script || /(^|[/.])env(rc)?($|\.)|\/activate$|rc$|profile$/.test(script.file)) return state.unknownCode();
  const body = (): Value => state.flow.within('function', () => runSource(shell, codeOfFile(script)));
  const { configured } = shell.process;
  shell.process = { ...shell.process, configured: false };
  const status = state.unlessRecursive(script.file, () => (args.length > 0 ? shell.with({ args }, body) : body()));
  shell.process = { ...shell.process, configured };
  return status;
};

const set: Builtin = (shell, args) => {
  const words = args.map((arg) => literal(arg) ?? '');
  const long: Record<string, string> = { errexit: 'e', allexport: 'a', nounset: 'u' };
  for (const [index, word] of words.entries()) {
    if (word === '--') shell.args = undefined;
    const named = word.endsWith('o') ? [long[words[index + 1] ?? ''] ?? words[index + 1] ?? ''] : [];
    for (const option of /^[-+]\w/.test(word) ? [...word.slice(1), ...named] : [])
      shell.options[word.startsWith('-') ? 'add' : 'delete'](option);
  }
  return SUCCESS;
};

const cd: Builtin = (shell, args, { at }) => {
  const target = literal(args.at(-1));
  const { cwd } = shell.process;
  const moved =
    target && isAbsolute(target) ? join(target) : target && target !== '-' && cwd ? join(cwd, target) : undefined;
  shell.process = { ...shell.process, cwd: moved };
  return shell.tested && !moved ? shell.state.statusOf(unknown(['file'], 'present'), at) : SUCCESS;
};

const lookUp: Builtin = (shell, args, words) => {
  const name = args.at(-1) ?? unknown();
  const { flow } = shell.state;
  const found = unknown([`program.${literal(name)}`], 'present');
  flow.branch(found, () => say(shell, asLine(name), words));
  return shell.state.statusOf(found, words.at);
};

const leave =
  (kind: 'process' | 'function'): Builtin =>
  (shell, [code], { at }) =>
    shell.state.flow.leave(kind, shell.state.status(code ?? shell.status, at));

const setsUnknown: Builtin = (shell, args, { at }) => {
  for (const arg of args)
    shell.set(/^\w*/.exec(literal(arg) ?? '')?.[0] ?? '', unknown(tagsOf(shell.process.stdin.value)));
  return shell.tested ? shell.state.statusOf(unknown([], 'other'), at) : SUCCESS;
};

const test: Builtin = (shell, args, { at, argv }) =>
  shell.state.statusOf(plainTest(shell, literal(argv[0]) === '[' ? args.slice(0, -1) : args, at), at);

const TABLE: Record<string, Builtin> = {
  echo,
  printf,
  read,
  set,
  'source .': source,
  cd,
  'pushd popd'(shell, args, words) {
    const status = cd(shell, args, words);
    say(shell, asLine(constant('~/the/folder/stack', words.at)), words);
    return status;
  },
  'test [': test,
  'type which hash': lookUp,
  'let getopts mapfile readarray unset': setsUnknown,
  exit: leave('process'),
  return: leave('function'),
  'break continue': (shell) => shell.state.flow.leave('loop'),
  'true : disown umask ulimit alias unalias': () => SUCCESS,
  kill(shell, _, { at }) {
    // The signal may be for a trap of this very script.
    if (/\btrap\b/.test(shell.code.text)) shell.state.unknownCode();
    return shell.state.statusOf(unknown([], 'other'), at);
  },
  wait: (shell, args) => (args.length > 0 && shell.lastJob) || SUCCESS,
  shopt(shell, args) {
    for (const arg of literal(args[0]) === '-s' ? args.slice(1) : []) shell.options.add(literal(arg) ?? '');
    return SUCCESS;
  },
  false: (shell, _, { at }) => shell.state.status(constant(1), at),
  pwd: (shell, _, words) => say(shell, asLine(shell.get('PWD', words.at)), words),
  shift(shell, [amount]) {
    // Only a function's plain `shift` leaves it clear which arguments remain.
    const isCertain = !shell.atTopLevel && !shell.inLoop;
    shell.args = isCertain ? shell.args?.slice(Number(literal(amount) ?? 1)) : undefined;
    return SUCCESS;
  },
  'command builtin': (shell, args, words) =>
    /^-[vV]$/.test(literal(args[0]) ?? '')
      ? lookUp(shell, args, words)
      : dispatch(shell, { ...words, argv: args }, false),
  exec: (shell, args, words) => shell.state.flow.leave('process', dispatch(shell, { ...words, argv: args }, false)),
  eval(shell, args, { at }) {
    const { state } = shell;
    state.note('commands', at, { name: 'eval', args, input: [], tested: shell.tested });
    return state.unknownCode();
  },
  trap(shell, [action = unknown(), ...signals], { at }) {
    const code = inlineCode(action, at);
    for (const signal of signals.map((one) => literal(one)?.replace(/^0$/, 'EXIT') ?? '')) {
      if (code && code.text !== '-') shell.traps.set(signal, code);
      else shell.traps.delete(signal);
    }
    return SUCCESS;
  },
};

export const BUILTINS = byName(TABLE);
