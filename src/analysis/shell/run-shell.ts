// Follows a shell script's control flow. Each construct gives its exit status.
import { type Case, type Elif, type If, type Pipeline, parse, type Statement, type SyntaxNode } from 'unbash';
import { unsettled } from '../control-flow.ts';
import { type InterpreterState, succeeded } from '../interpreter-state.ts';
import type { Code } from '../source-positions.ts';
import { anyOf, constant, derived, NOTHING, not, unknown, type Value } from '../values.ts';
import { runCommand, withRedirections } from './commands.ts';
import { arithmetic, doubleBracketTest, eitherOf, fits, onlyInBash } from './conditions.ts';
import { type CodeLaunch, FILLED_IN } from './follow-command.ts';
import { Shell } from './shell-state.ts';
import { scanSyntax } from './syntax-scan.ts';
import { capture, expand, expandFields } from './word-expansion.ts';

const SUCCESS = constant(0);

export function runShell(state: InterpreterState, { code, language, args, flags, process }: CodeLaunch): Value {
  // After `-c CODE`, the first argument is `$0`.
  const [name = unknown(), ...rest] = code.file ? [constant(code.file), ...args] : args;
  const shell = new Shell(state, process, code, rest, language === 'bash', name);
  for (const letter of flags.flatMap((flag) => [...(/^-([a-z]+)/.exec(flag)?.[1] ?? '')])) shell.options.add(letter);
  if (flags.some((flag) => flag.endsWith('pipefail'))) shell.options.add('pipefail');
  shell.status = state.flow.within('process', () => runSource(shell, code));
  const { status } = shell;
  const trap = shell.traps.get('EXIT');
  if (trap) shell.with({ unguarded: undefined }, () => runSource(shell, trap));
  return status;
}

/** Runs more code in the same shell. */
export function runSource(shell: Shell, code: Code): Value {
  const { state } = shell;
  // Carriage returns change every word; a rule reports them.
  if (code.file && code.text.includes('\r\n')) return state.unknownCode();
  const script = state.context.files.parsed(code, 'shell', ({ text }) => parse(text));
  const [error] = script.errors ?? [];
  if (error && /nesting|depth/.test(error.message)) return state.unreadable('it is nested too deeply');
  if (error && !code.text.includes(FILLED_IN)) {
    const fact = state.fact(code.place(error.pos, Math.min(error.pos + 1, code.text.length)));
    // The shell runs a file line by line, so the lines before the error still work.
    state.facts.syntaxErrors.push({ ...fact, problem: error.message, language: 'bash', certain: false });
  }
  if (error) return state.unknownCode();
  scanSyntax(state, script, code, shell.isBash);
  return shell.with({ code }, () => runList(shell, script.commands));
}

export function runList(shell: Shell, statements: readonly Statement[]): Value {
  let status: Value = SUCCESS;
  for (const statement of statements) {
    if (!shell.state.flow.alive) break;
    if (statement.background)
      shell.lastJob = shell.state.flow.within('process', () =>
        run(shell.subshell({ inBackground: true }), statement.command),
      );
    status = statement.background ? SUCCESS : runChecked(shell, statement.command);
    shell.status = status;
  }
  return status;
}

/** Runs a command whose failure, under `set -e` or an ERR trap, ends the script. */
function runChecked(shell: Shell, node: SyntaxNode): Value {
  const { state } = shell;
  const status = run(shell, node);
  const isNegated = node.type === 'Pipeline' && node.prefixes.length > 0;
  const isSimple = /^(Command|Pipeline|TestCommand|ArithmeticCommand|Subshell)$/.test(node.type) && !isNegated;
  const trap = shell.traps.get('ERR');
  shell.unguarded = undefined;
  if (!isSimple || shell.tested || !state.flow.alive || !(shell.options.has('e') || trap)) return status;
  const failures = state.flow.possible(status).flatMap(({ value, when }) => {
    const exit = value.kind === 'constant' || value.kind === 'unknown' ? value.exit : undefined;
    return exit && exit.code !== 0
      ? [{ exit, cause: unsettled(when, state.flow.when).findLast(({ implied }) => !implied) }]
      : [];
  });
  if (failures.length === 0) return status;
  if (trap)
    state.flow.branch(
      succeeded(status),
      () => NOTHING,
      () => shell.with({ tested: true }, () => runSource(shell, trap)),
    );
  if (!shell.options.has('e')) return status;
  shell.unguarded = shell.place(node);
  if (failures.some(({ exit }) => exit.how === 'written'))
    return state.flow.branch(
      succeeded(status),
      () => SUCCESS,
      () => state.flow.leave('process', status),
    );
  for (const { cause } of failures) {
    if (cause && /^(miss|match|absent)$/.test(cause.sense))
      state.note('earlyEnds', shell.unguarded, { without: cause.sense === 'absent' ? cause.from : undefined });
  }
  return status;
}

function test(shell: Shell, body: () => Value): Value {
  shell.status = shell.with({ tested: true }, body);
  shell.unguarded = undefined;
  return succeeded(shell.status);
}

function runIf(shell: Shell, [first, ...rest]: readonly (If | Elif)[], otherwise: If['else']): Value {
  if (!first) return otherwise ? run(shell, otherwise) : SUCCESS;
  const holds = test(shell, () => run(shell, first.clause));
  const { status } = shell;
  return shell.state.flow.branch(
    holds,
    () => run(shell, first.then),
    () => shell.with({ status }, () => runIf(shell, rest, otherwise)),
  );
}

function runCase(shell: Shell, subject: Value, [item, ...rest]: Case['items']): Value {
  if (!item) return SUCCESS;
  const { flow } = shell.state;
  const matches = item.pattern.reduce<Value>(
    (sofar, pattern) => eitherOf(shell, sofar, () => fits(shell, subject, pattern)),
    constant(false),
  );
  return flow.branch(
    matches,
    () => runArm(shell, subject, [item, ...rest]),
    () => runCase(shell, subject, rest),
  );
}

function runArm(shell: Shell, subject: Value, [item, ...rest]: Case['items']): Value {
  const status = item ? run(shell, item.body) : SUCCESS;
  if (item?.terminator === ';&') return runArm(shell, subject, rest);
  return item?.terminator === ';;&' ? runCase(shell, subject, rest) : status;
}

function runPipeline(shell: Shell, pipeline: Pipeline): Value {
  const { commands, prefixes } = pipeline;
  const { flow } = shell.state;
  const isNegated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
  const statuses: Value[] = [];
  let { stdin } = shell.process;
  const { facts } = shell.state;
  const starts: number[] = [];
  for (const command of commands) {
    starts.push(facts.commands.length);
    const runStage = (stage: Shell): Value =>
      stage.with({ process: { ...stage.process, stdin }, tested: stage.tested || isNegated }, () =>
        run(stage, command),
      );
    if (commands.length === 1) statuses.push(runStage(shell));
    else if (command === commands.at(-1)) statuses.push(flow.within('process', () => runStage(shell.subshell())));
    else {
      const { output, status } = capture(shell, runStage);
      statuses.push(status);
      stdin = { value: output, reads: [] };
    }
  }
  if (commands.length > 1) shell.set('PIPESTATUS', { kind: 'list', items: statuses, open: false, from: [] });
  const pipefail = shell.options.has('pipefail');
  const counted = pipefail ? statuses : statuses.slice(-1);
  const combined = counted.reduce((earlier, later) =>
    flow.branch(
      succeeded(later),
      () => earlier,
      () => later,
    ),
  );
  // A copy, so that a later `$?` can tell whose status it reads.
  const status = combined.kind === 'constant' ? { ...combined } : combined;
  if (commands.length > 1) {
    const [earlier, last] = [
      facts.commands.slice(starts[0], starts.at(-1)),
      facts.commands.slice(starts.at(-1)).at(-1),
    ];
    shell.state.note('pipes', shell.place(pipeline), { earlier, last, pipefail, status, tested: shell.tested });
  }
  return isNegated
    ? shell.state.statusOf(not(succeeded(status)), shell.place(prefixes[0] ?? { pos: 0, end: 0 }))
    : status;
}

function runLoop(shell: Shell, enters: Value, body: () => Value): Value {
  const { flow } = shell.state;
  flow.branch(enters, () => shell.with({ inLoop: true }, () => flow.within('loop', body)));
  return SUCCESS;
}

function run(shell: Shell, node: SyntaxNode): Value {
  return shell.state.step(() => follow(shell, node));
}

function follow(shell: Shell, node: SyntaxNode): Value {
  const { state } = shell;
  const { flow } = state;
  switch (node.type) {
    case 'Command':
      return runCommand(shell, node);
    case 'CompoundList':
      return runList(shell, node.commands);
    case 'BraceGroup':
      return run(shell, node.body);
    case 'Subshell':
      return flow.within('process', () => run(shell.subshell(), node.body));
    case 'Redirected':
      return withRedirections(shell, node.redirects, () => run(shell, node.command));
    case 'Pipeline':
      return runPipeline(shell, node);
    case 'AndOr':
      return node.commands.reduce<Value>((status, command, index) => {
        const next = (): Value =>
          shell.with({ status: index > 0 ? status : shell.status, unguarded: undefined }, () =>
            index === node.operators.length
              ? runChecked(shell, command)
              : shell.with({ tested: true }, () => run(shell, command)),
          );
        if (index === 0 || !flow.alive) return next();
        const [ifSuccess, ifFailure] = node.operators[index - 1] === '&&' ? [next, undefined] : [() => SUCCESS, next];
        const failed = (): Value => ({ kind: 'either', options: flow.possible(status) });
        return flow.branch(succeeded(status), ifSuccess, ifFailure ?? failed);
      }, SUCCESS);
    case 'If':
      return runIf(shell, [node, ...node.elif], node.else);
    case 'Case':
      return runCase(shell, expand(shell, node.word), node.items);
    case 'TestCommand':
      return state.statusOf(onlyInBash(shell, doubleBracketTest(shell, node.expression)), shell.place(node));
    case 'ArithmeticCommand': {
      const value = arithmetic(shell, node.expression);
      // `((n++))` fails when n is 0.
      return state.statusOf(/\w\+\+\s*$/.test(node.body) ? derived([], 'match') : value, shell.place(node));
    }
    case 'For':
    case 'Select': {
      const items = node.wordlist?.flatMap((word) => expandFields(shell, word)) ?? shell.args ?? [unknown()];
      shell.set(node.name.value, anyOf(items));
      const isCertain = items.every(({ kind }) => kind === 'constant');
      return runLoop(shell, isCertain ? constant(items.length > 0) : unknown([], 'other'), () => run(shell, node.body));
    }
    case 'ArithmeticFor':
      arithmetic(shell, node.initialize);
      return runLoop(shell, unknown([], 'other'), () => run(shell, node.body));
    case 'While': {
      const holds = test(shell, () => run(shell, node.clause));
      return runLoop(shell, node.kind === 'while' ? holds : not(holds), () => run(shell, node.body));
    }
    case 'Function': {
      const { code } = shell;
      shell.functions.set(node.name.value, (caller) =>
        state.unlessRecursive(node, () =>
          caller.with({ code }, () => flow.within('function', () => run(caller, node.body))),
        ),
      );
      return SUCCESS;
    }
    default:
      return state.unknownCode();
  }
}
