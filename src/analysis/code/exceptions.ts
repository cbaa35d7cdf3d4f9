// Throwing and catching. Python's `sys.exit` is an error too, which a bare `except` swallows.

import type { FileSpan } from '../source-positions.ts';
import { constant, mapOptions, NOTHING, optionsOf, unknown, type Value } from '../values.ts';
import { apply } from './calls.ts';
import { assign, evaluate } from './evaluate.ts';
import type { Run } from './run-state.ts';
import { Scope } from './scope.ts';
import type { Catch, NodeOf } from './syntax-tree.ts';

interface Thrown {
  error: Value;
  /** Its class and base classes, as far as they are known. */
  types: string[];
  at: FileSpan;
  /** How the process ends if nothing catches it. */
  status(): Value;
}

/** The values that stand for a thrown error. */
const inFlight = new WeakMap<Value, Thrown>();

function takes({ types }: Catch, thrown: Thrown): boolean {
  if (types.length === 0 || types.includes('BaseException')) return true;
  return types.some((type) => thrown.types.includes(type));
}

/** The key in `libraryState` of the script's handler for uncaught errors, in either language. */
export const UNCAUGHT_HANDLER = 'sys.excepthook';
/** Set when code that is not followed runs at the exit, and may change its status. */
export const EXIT_LISTENER = 'exit listener';

function uncaught(run: Run, { error, types, status, at }: Thrown): Value {
  const cell = types.includes('SystemExit') ? undefined : run.libraryState.entries.get(UNCAUGHT_HANDLER)?.cell;
  if (!cell) return status();
  const { flow } = run.state;
  const isPython = run.library.language === 'python';
  const args = isPython ? [unknown(), error, unknown()] : [error];
  apply(run, flow.read(cell), { args, named: new Map(), at });
  return isPython && flow.alive ? status() : run.state.unknownCode();
}

function propagate(run: Run, thrown: Thrown): Value {
  const { flow } = run.state;
  const isStopped = run.tries.some(
    ({ catches, hasFinally }) => hasFinally || catches.some((one) => takes(one, thrown)),
  );
  if (!isStopped) return flow.leave('process', uncaught(run, thrown));
  const marker = unknown();
  inFlight.set(marker, thrown);
  return flow.leave('try', marker);
}

const SYSTEM_ERRORS = /^(OS|IO|Permission|File\w+|Timeout|Connection\w*|\w+Directory)Error$/;
/** Python's built-in exceptions, by their base class. */
const BASES: [base: string, kinds: RegExp][] = [
  ['OSError', SYSTEM_ERRORS],
  ['IOError', SYSTEM_ERRORS],
  ['LookupError', /^(Key|Index)Error$/],
  ['ValueError', /^(JSONDecode|Unicode\w*)Error$/],
  ['RuntimeError', /^(NotImplemented|Recursion)Error$/],
];

function typesOf(error: Value): string[] {
  const bare = (name: string = ''): string => name.split('.').at(-1) ?? '';
  if (error.kind === 'external') return [bare(error.name)];
  return error.kind === 'object' ? [bare(error.className), ...(error.parent ? typesOf(error.parent) : [])] : [];
}

export function exit(run: Run, code: Value, at: FileSpan): Value {
  const status = run.state.status(run.libraryState.entries.has(EXIT_LISTENER) ? unknown() : code, at);
  if (run.library.language !== 'python') return run.state.flow.leave('process', status);
  return propagate(run, { error: unknown(), types: ['SystemExit'], at, status: () => status });
}

export function raise(run: Run, error: Value | undefined, at: FileSpan): Value {
  const handled = run.handling && inFlight.get(run.handling);
  if (handled && (!error || error === handled.error)) return propagate(run, handled);
  const given = error ?? unknown();
  const types = typesOf(given).flatMap((type) => [
    type,
    ...BASES.flatMap(([base, kinds]) => (kinds.test(type) ? [base] : [])),
  ]);
  if (types.includes('SystemExit')) return exit(run, unknown(), at);
  const status = (): Value => {
    run.state.print(run.process.stderr, given.kind === 'object' ? (given.message ?? unknown()) : given, at, {
      sentTo: 'stderr',
    });
    return run.state.status(constant(1), at, 'thrown');
  };
  return propagate(run, { error: given, types: [...types, 'Exception'], at, status });
}

function handle(run: Run, clause: Catch, marker: Value, scope: Scope): Value {
  const inner = run.library.language === 'python' ? scope : new Scope(scope, true);
  if (clause.target) assign(run, clause.target, inFlight.get(marker)?.error ?? marker, inner, true);
  const { handling } = run;
  run.handling = marker;
  const value = evaluate(run, clause.body, inner);
  run.handling = handling;
  return value;
}

/** Runs `body`, and passes each error that the script itself throws in it to `caught`. */
function guarded(run: Run, guard: Run['tries'][number], body: () => Value, caught: (marker: Value) => Value): Value {
  const { flow } = run.state;
  run.tries.push(guard);
  const result = flow.within('try', body);
  run.tries.pop();
  const markers = [...new Set(optionsOf(result).map(({ value }) => value))].filter((value) => inFlight.has(value));
  const next = ([marker, ...rest]: Value[]): Value => {
    if (!marker) return mapOptions(result, (value) => (inFlight.has(value) ? NOTHING : value));
    const isThrown = mapOptions(result, (value) => constant(value === marker));
    return flow.branch(
      isThrown,
      () => caught(marker),
      () => next(rest),
    );
  };
  return flow.alive ? next(markers) : NOTHING;
}

function tryAndCatch(run: Run, { body, catches, otherwise }: NodeOf<'try'>, scope: Scope): Value {
  const caught = (marker: Value): Value => {
    const thrown = inFlight.get(marker) as Thrown;
    const clause = catches.find((one) => takes(one, thrown));
    if (!clause) return propagate(run, thrown);
    const isExit = thrown.types.includes('SystemExit');
    for (const { value } of isExit ? optionsOf(thrown.status()) : []) {
      if (value.kind === 'constant' && value.exit) value.exit.lost = 'caught';
    }
    return handle(run, clause, marker, scope);
  };
  const succeeds = (): Value => {
    const value = evaluate(run, body, scope);
    return otherwise ? evaluate(run, otherwise, scope) : value;
  };
  // Any call may fail as well. That is taken to happen before the body has done anything.
  const attempt = ([clause, ...rest]: Catch[]): Value =>
    clause
      ? run.state.flow.branch(
          unknown([], 'error'),
          () => handle(run, clause, unknown(), scope),
          () => attempt(rest),
        )
      : guarded(run, { catches, hasFinally: false }, succeeds, caught);
  return attempt(catches.filter(({ types }) => types.join() !== 'SystemExit'));
}

export function runTry(run: Run, node: NodeOf<'try'>, scope: Scope): Value {
  const { always } = node;
  if (!always) return tryAndCatch(run, node, scope);
  const finishing = (): Value => {
    const value = tryAndCatch(run, node, scope);
    evaluate(run, always, scope);
    return value;
  };
  return guarded(run, { catches: [], hasFinally: true }, finishing, (marker) => {
    evaluate(run, always, scope);
    return propagate(run, inFlight.get(marker) as Thrown);
  });
}
