import { setMember } from '../value-operations.ts';
import { type Call, type Cell, constant, external, literal, NOTHING, unknown, type Value } from '../values.ts';
import { callWith } from './calls.ts';
import { EXIT_LISTENER, UNCAUGHT_HANDLER } from './exceptions.ts';
import type { Builtin, Run } from './run-state.ts';
import { readFrom, sleeps } from './streams.ts';

export const STDIN = external('stdin');
/** Queued callbacks run in this order. */
const CALLBACK_ORDER = { error: 0, data: 1, end: 2, last: 3 };

/** Runs the queued callbacks, except for the first `kept`. */
export function runPending(run: Run, kept: number = 0): void {
  while (run.pending.length > kept) {
    for (const callback of run.pending.splice(kept).sort((one, other) => one.turn - other.turn))
      if (run.state.flow.alive) callback.run();
  }
}

/** A callback for when something has gone wrong, or has taken too long. */
function onErrorPath(run: Run, callback: Value | undefined, call: Call): Value {
  const attempt = (): Value =>
    run.state.flow.branch(unknown([], 'error'), () => callWith(run, callback, [unknown()], call));
  run.pending.push({ turn: CALLBACK_ORDER.error, run: attempt });
  return unknown([], 'other');
}

const stdinByRun = new WeakMap<Run, Value>();

/** Every listener gets the same input. */
function sharedStdin(run: Run, call: Call): Value {
  const input = stdinByRun.get(run) ?? readFrom(run, STDIN, call);
  stdinByRun.set(run, input);
  return input;
}

export const onStdin: Builtin = (call, run) => {
  const [event, callback] = [literal(call.args[0]) ?? '', call.args[1]];
  const later = (turn: number, args: () => Value[]): unknown =>
    run.pending.push({ turn, run: () => callWith(run, callback, args(), call) });
  if (/^(data|line)$/.test(event)) later(CALLBACK_ORDER.data, () => [sharedStdin(run, call)]);
  else if (/^(readable|end|close)$/.test(event))
    later(event === 'readable' ? CALLBACK_ORDER.data : CALLBACK_ORDER.end, () => []);
  else onErrorPath(run, callback, call);
  return STDIN;
};

export const promise: Builtin = (call, run) => {
  const { flow } = run.state;
  const results: Cell = [];
  const resolve: Value = {
    kind: 'function',
    call({ args }) {
      flow.write(results, args[0] ?? NOTHING);
      return NOTHING;
    },
  };
  resolvers.add(resolve);
  const kept = run.pending.length;
  callWith(run, call.args[0], [resolve, { kind: 'function', call: () => NOTHING }], call);
  runPending(run, kept);
  return results.length > 0 ? flow.read(results) : unknown();
};

export const onProcess: Builtin = (call, run) => {
  const [event = '', listener = NOTHING] = [literal(call.args[0]), call.args[1]];
  const isAtExit = /exit$/i.test(event);
  if (isAtExit || /^(uncaughtException|unhandledRejection)$/.test(event))
    setMember(run.state, run.libraryState, constant(isAtExit ? EXIT_LISTENER : UNCAUGHT_HANDLER), listener);
  return isAtExit ? run.state.unknownCode() : onErrorPath(run, listener, call);
};

/** The functions that settle a promise. */
const resolvers = new WeakSet<Value>();

export const setTimer: Builtin = (call, run) => {
  const [callback = NOTHING, delay] = call.args;
  const isRace =
    run.pending.some(({ turn }) => turn === CALLBACK_ORDER.data) || /Promise\.(race|any)/.test(run.unit.code.text);
  if (resolvers.has(callback) && !isRace) sleeps(run, Number(literal(delay)) / 1000, call);
  return onErrorPath(run, callback, call);
};

export const setImmediately: Builtin = (call, run) =>
  constant(run.pending.push({ turn: CALLBACK_ORDER.last, run: () => callWith(run, call.args[0], [], call) }));
