// A simple command: its assignments, redirections and words, then the function, builtin or program that it names.

import type { Assignment, Command, Redirection } from 'unbash';
import type { Process, Sink } from '../interpreter-state.ts';
import { textAt } from '../source-positions.ts';
import { concat, constant, derived, list, literal, optionsOf, unknown, type Value } from '../values.ts';
import { BUILTINS } from './builtins.ts';
import { noteBadTest } from './conditions.ts';
import { launch } from './follow-command.ts';
import type { Shell } from './shell-state.ts';
import { expand, expandFields, expandPart } from './word-expansion.ts';

function sinkFor(target: Value, { stdout, stderr }: Process): Sink {
  const name = literal(target) ?? '';
  if (/^(\/dev\/stdout|\/dev\/fd\/1)$/.test(name)) return stdout;
  if (/^(\/dev\/stderr|\/dev\/fd\/2|\/proc\/self\/fd\/2)$/.test(name)) return stderr;
  return /^\/dev\/(null|tty)$/.test(name) ? 'nowhere' : 'file';
}

function redirected(shell: Shell, before: Process, redirection: Redirection): Process {
  const withInput = (value: Value): Process => ({ ...before, stdin: { value, reads: [] } });
  if (redirection.type === 'HereDoc') {
    const { body } = redirection;
    const at = shell.place(body);
    const text = redirection.operator === '<<-' ? body.text.replace(/^\t+/gm, '') : body.text;
    return withInput(body.parts ? concat(body.parts.map((part) => expandPart(shell, part, at))) : constant(text, at));
  }
  const target = expand(shell, redirection.target);
  const { operator, descriptor } = redirection;
  if (operator === '<<<') return withInput(target);
  const number = descriptor?.type === 'FileDescriptor' ? descriptor.value : operator.startsWith('<') ? 0 : 1;
  if (number > 2) shell.state.unknownCode();
  shell.state.noteOpen(literal(target), shell.place(redirection), before);
  shell.state.note('files', shell.place(redirection), { path: target, isWritten: number > 0 });
  if (number === 0) shell.state.noteRead(literal(target), shell.place(redirection), before);
  if (number === 0)
    return /^(\/dev\/stdin|0)$/.test(literal(target) ?? '') ? before : withInput(derived([target, unknown(['file'])]));
  shell.state.noteWrite(literal(target), before);
  const duplicate = operator === '>&' ? literal(target) : undefined;
  const sink = duplicate === '1' ? before.stdout : duplicate === '2' ? before.stderr : sinkFor(target, before);
  if (operator.startsWith('&')) return { ...before, stdout: sink, stderr: sink };
  return number === 1
    ? { ...before, stdout: sink, stdoutIsStderr: duplicate === '2' }
    : number === 2
      ? { ...before, stderr: sink }
      : before;
}

export function withRedirections(shell: Shell, redirections: readonly Redirection[], body: () => Value): Value {
  if (redirections.length === 0) return body();
  const before = shell.process;
  shell.process = redirections.reduce((process, one) => redirected(shell, process, one), before);
  const status = body();
  shell.process = { ...before, cwd: shell.process.cwd };
  return status;
}

function assignedValue(shell: Shell, { name, value, append, index }: Assignment): Value {
  const given =
    value.type === 'Word'
      ? expand(shell, value)
      : list(value.elements.flatMap((word) => expandFields(shell, word, false)));
  const before = append || index ? shell.own(name) : undefined;
  if (!before && !index) return given;
  return given.kind === 'list' || index ? derived([before ?? given, given]) : concat([before ?? constant(''), given]);
}

function declare(shell: Shell, keyword: string, command: Command): Value {
  const { args } = command;
  const flags = args.map(({ text }) => (text.startsWith('-') ? text : '')).join('');
  if (/[fF]/.test(flags) && keyword !== 'export')
    return shell.state.statusOf(unknown([`program.${args.at(-1)?.text}`], 'present'), shell.place(command));
  const isLocal = shell.scopes.length > 1 && !/^(export|readonly)$/.test(keyword) && !flags.includes('g');
  for (const arg of args) {
    const name = arg.type === 'Assignment' ? arg.name : /^\w+/.exec(arg.value)?.[0];
    if (!name && !arg.text.startsWith('-')) shell.state.unknownCode();
    const isComputed = arg.type === 'Word' && /^\w*\$/.test(arg.value);
    if (isComputed || (flags.includes('n') && keyword !== 'export')) shell.state.facts.setsAnyVariable = true;
    if (!name) continue;
    if (keyword === 'export' || flags.includes('x')) shell.exported.add(name);
    const isOpaque = /[nAilu]/.test(flags) || (arg.type === 'Word' && arg.value.includes('='));
    if (isOpaque) shell.set(name, derived(arg.type === 'Assignment' ? [assignedValue(shell, arg)] : []), isLocal);
    else if (arg.type === 'Assignment') shell.set(name, assignedValue(shell, arg), isLocal);
    else if (isLocal) shell.set(name, constant(''), true);
    if (keyword === 'export' && !/[fn]/.test(flags)) shell.state.note('exports', shell.place(command), { name });
  }
  return constant(0);
}

export function runCommand(shell: Shell, command: Command): Value {
  const { name, redirects } = command;
  const at = shell.place(command);
  const assignments = command.prefix.filter((one) => one.type === 'Assignment');
  if (!name) {
    shell.substitutionStatus = undefined;
    for (const one of assignments) shell.set(one.name, assignedValue(shell, one));
    // `$(</dev/stdin)` is a command with nothing but a redirection.
    const [only] = assignments.length === 0 ? redirects : [];
    if (only?.operator === '<')
      withRedirections(shell, redirects, () =>
        launch(shell.state, { argv: [constant('cat')], at, process: shell.process, tested: true }),
      );
    return shell.substitutionStatus ?? constant(0);
  }
  if (/^(local|export|declare|readonly|typeset)$/.test(name.text)) return declare(shell, name.text, command);
  const isCramped = name.text === '[' ? command.args.at(-1)?.text.match(/.\]$/) : name.text.startsWith('[');
  if (isCramped) noteBadTest(shell, 'a test needs spaces inside its brackets', at);
  const isMessage = /^(echo|printf)$/.test(name.text);
  const argv = [name, ...command.args].flatMap((word, index, words) =>
    word.type === 'Word'
      ? expandFields(shell, word, !isMessage, /^[=!]?=$/.test(words[index - 1]?.text ?? ''))
      : [concat([constant(`${word.name}=`), assignedValue(shell, word)])],
  );
  if (name.text === 'exec' && argv.length === 1) {
    shell.process = redirects.reduce((process, one) => redirected(shell, process, one), shell.process);
    return constant(0);
  }
  const assigned = new Map(assignments.map((one) => [one.name, assignedValue(shell, one)]));
  return withRedirections(shell, redirects, () => dispatch(shell, { argv, at, assigned }));
}

export interface Words {
  argv: Value[];
  at: ReturnType<Shell['place']>;
  assigned: ReadonlyMap<string, Value>;
}

export function dispatch(shell: Shell, words: Words, findsFunctions: boolean = true): Value {
  const { argv, at, assigned } = words;
  if (!shell.state.flow.alive || !argv[0]) return constant(0);
  // Scripts often choose among names of one interpreter, such as python3 and python.
  const [chosen = argv[0]] = optionsOf(argv[0]).flatMap(({ value }) =>
    /python/.test(literal(value) ?? '') ? [value] : [],
  );
  const name = literal(chosen) ?? '';
  const args = argv.slice(1);
  if (assigned.has('PATH')) shell.state.facts.setsPath = true;
  const body = findsFunctions ? shell.functions.get(name) : undefined;
  if (body) {
    const scopes = [...shell.scopes, new Map([...assigned].map(([key, value]) => [key, [{ value, when: [] }]]))];
    return shell.with(
      { args, scopes, atTopLevel: shell.atTopLevel && /^\S+ "\$@"$/.test(textAt(at)), inLoop: false },
      () => body(shell),
    );
  }
  const builtin = BUILTINS.get(name);
  if (builtin) return builtin(shell, args, words);
  return launch(shell.state, { argv: [chosen, ...args], at, process: shell.child(assigned), tested: shell.tested });
}
