// What Node, Bun and Deno supply, as far as a hook's input and answer go. A promise is followed as its value.

import { isBuiltin } from 'node:module';
import { asLine } from '../machine.ts';
import { contains, fromJson, merge, setMember, snapshot, toJson } from '../operations.ts';
import {
  type Call,
  type Cell,
  constant,
  derived,
  list,
  literal,
  NOTHING,
  not,
  outside,
  unknown,
  type Value,
} from '../values.ts';
import { callWith } from './calls.ts';
import { endedWith, runsProgram, runsScript } from './children.ts';
import { COMMON_METHODS, first, joinedItems, reworded } from './common-methods.ts';
import { EXIT_LISTENER, exit, LAST_RESORT } from './errors.ts';
import { get } from './evaluate.ts';
import { itemOf, selection } from './loops.ts';
import { importJavaScript } from './modules.ts';
import { repeated } from './operators.ts';
import { type Builtin, byName, type Library, type Method, type Run } from './run.ts';
import {
  argumentList,
  environmentVariable,
  folderOf,
  joinPath,
  readFrom,
  scriptPath,
  searches,
  sleeps,
  streamNamed,
  writeTo,
} from './streams.ts';

const STDIN = outside('stdin');
const TURNS = { error: 0, data: 1, end: 2, last: 3 };

/** Runs the callbacks that were registered after the first `kept`. */
export function runPending(run: Run, kept: number = 0): void {
  while (run.pending.length > kept) {
    for (const callback of run.pending.splice(kept).sort((one, other) => one.turn - other.turn))
      if (run.machine.flow.alive) callback.run();
  }
}

/** A callback for when something has gone wrong, or has taken too long. */
function onTrouble(run: Run, callback: Value | undefined, call: Call): Value {
  const attempt = (): Value =>
    run.machine.flow.branch(unknown([], 'error'), () => callWith(run, callback, [unknown()], call));
  run.pending.push({ turn: TURNS.error, run: attempt });
  return unknown([], 'other');
}

const deliveries = new WeakMap<Run, Value>();

/** Every listener gets the same input. */
function delivered(run: Run, call: Call): Value {
  const input = deliveries.get(run) ?? readFrom(run, STDIN, call);
  deliveries.set(run, input);
  return input;
}

const listen: Builtin = (call, run) => {
  const [event, callback] = [literal(call.args[0]) ?? '', call.args[1]];
  const later = (turn: number, args: () => Value[]): unknown =>
    run.pending.push({ turn, run: () => callWith(run, callback, args(), call) });
  if (/^(data|line)$/.test(event)) later(TURNS.data, () => [delivered(run, call)]);
  else if (/^(readable|end|close)$/.test(event)) later(event === 'readable' ? TURNS.data : TURNS.end, () => []);
  else onTrouble(run, callback, call);
  return STDIN;
};

const promise: Builtin = (call, run) => {
  const { flow } = run.machine;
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

const log =
  (stream: string): Builtin =>
  (call, run) => {
    const [only] = call.args;
    const isTemplate = call.args.length > 1 && /%[sjod]/.test(literal(only) ?? '');
    const text =
      only && call.args.length === 1 ? snapshot(run.machine, only) : joinedItems(list(call.args), constant(' '));
    return writeTo(run, outside(stream), asLine(isTemplate ? derived(call.args) : text), call);
  };

const write =
  (stream?: string): Builtin =>
  (call, run) => {
    const [text = NOTHING, ...more] = call.args.slice(stream ? 0 : 1);
    writeTo(run, stream ? outside(stream) : streamNamed(run, call.args[0], call), text, call);
    return callWith(
      run,
      more.find(({ kind }) => kind === 'function'),
      [NOTHING],
      call,
    );
  };

const readFile: Builtin = (call, run) => {
  const text = readFrom(run, streamNamed(run, call.args[0], call), call);
  const callback = call.args.find(({ kind }) => kind === 'function');
  return callback ? callWith(run, callback, [unknown([], 'error'), text], call) : text;
};

const load: Builtin = ({ args, at }, run) => {
  const source = literal(args[0]);
  return source ? importJavaScript(source, at, run) : run.machine.unseen();
};

const childProcess: Builtin = (call, run) => {
  const options = call.args.find((arg) => arg.kind === 'object');
  const result = runsProgram(run, call, Boolean(options?.entries.has('stdio') && options.entries.has('input')));
  callWith(
    run,
    call.args.find(({ kind }) => kind === 'function'),
    [result, result, result],
    call,
  );
  return result;
};

const waitsFor =
  (throwsOnFailure: boolean): Builtin =>
  (call, run) => {
    const options = call.args.find((arg) => arg.kind === 'object');
    const sharesAll =
      options?.entries.size === 1 && literal(get(run, options, constant('stdio'), call.at)) === 'inherit';
    const status = sharesAll && runsScript(run, call, throwsOnFailure);
    return status ? endedWith(status) : childProcess(call, run);
  };

const onProcess: Builtin = (call, run) => {
  const [event = '', listener = NOTHING] = [literal(call.args[0]), call.args[1]];
  const isAtExit = /exit$/i.test(event);
  if (isAtExit || /^(uncaughtException|unhandledRejection)$/.test(event))
    setMember(run.machine, run.state, constant(isAtExit ? EXIT_LISTENER : LAST_RESORT), listener);
  return isAtExit ? run.machine.unseen() : onTrouble(run, listener, call);
};

/** The functions that settle a promise. */
const resolvers = new WeakSet<Value>();

const setTimer: Builtin = (call, run) => {
  const [callback = NOTHING, delay] = call.args;
  const isRace = run.pending.some(({ turn }) => turn === TURNS.data) || /Promise\.(race|any)/.test(run.unit.code.text);
  if (resolvers.has(callback) && !isRace) sleeps(run, Number(literal(delay)) / 1000, call);
  return onTrouble(run, callback, call);
};

const FUNCTIONS: Record<string, Builtin> = {
  'console.log console.info console.debug console.dir': log('stdout'),
  'console.error console.warn': log('stderr'),
  'stdout.write stdout.end stdout.writeSync': write('stdout'),
  'stderr.write stderr.writeSync': write('stderr'),
  'fs.writeSync fs.writeFileSync fs.appendFileSync fs.writeFile fs.appendFile Bun.write': write(),
  'process.exit Deno.exit': ({ args, at }, run) => exit(run, args[0] ?? exitCode(run), at),
  'fs.readFileSync fs.readFile stream/consumers.text stream/consumers.buffer': readFile,
  'stream/consumers.json': (call, run) => fromJson(readFile(call, run)),
  'stdin.read stdin.text stdin.arrayBuffer': (call, run) => readFrom(run, STDIN, call),
  'stdin.toArray': (call, run) => list([readFrom(run, STDIN, call)]),
  'stdin.json': (call, run) => fromJson(readFrom(run, STDIN, call)),
  'stdin.on stdin.once stdin.addListener': listen,
  'stdin.setEncoding stdin.resume stdin.stream readline.createInterface process.openStdin': () => STDIN,
  'fs.readSync': (_, { machine }) => machine.unseen(),
  'fs.existsSync': ({ args }) => derived([unknown(['file']), ...args], 'present'),
  'process.on process.once': onProcess,
  setTimeout: setTimer,
  'setImmediate process.nextTick queueMicrotask': (call, run) =>
    constant(run.pending.push({ turn: TURNS.last, run: () => callWith(run, call.args[0], [], call) })),
  Promise: promise,
  'Promise.race': ({ args }) => itemOf(args[0] ?? unknown()),
  'Promise.resolve Object.freeze String Buffer.from Response structuredClone Array.from url.fileURLToPath fs.realpathSync':
    first,
  Set: ({ args }) => args[0] ?? list([]),
  Boolean: ({ args }) => not(not(args[0] ?? NOTHING)),
  'Buffer.concat': ({ args }) => joinedItems(args[0] ?? unknown(), constant('')),
  Number: ({ args }) => (args[0]?.kind === 'unknown' && args[0].isBoolean ? args[0] : derived(args)),
  'JSON.parse': ({ args: [text = unknown(), reviver] }) => (reviver ? reworded(text) : fromJson(text)),
  'JSON.stringify': ({ args: [value = unknown(), replacer = NOTHING] }, { machine }) =>
    toJson(machine, replacer.kind === 'constant' ? value : derived([value])),
  'Object.assign'({ args: [target = unknown(), ...rest] }, { machine }) {
    if (target.kind === 'object') return rest.reduce((_, source) => merge(machine, target, source), target);
    setMember(machine, target, unknown(), unknown());
    return target.kind === 'outside' ? machine.unseen() : derived([target, ...rest]);
  },
  'typeof Array.isArray path.basename path.normalize path.relative path.extname': ({ args }) =>
    derived(args, 'present'),
  'path.join path.resolve': joinPath,
  'path.dirname': ({ args }) => folderOf(args[0] ?? unknown()),
  'Deno.env.get': ({ args, at }, run) => environmentVariable(run, literal(args[0]) ?? '', at, false),
  RegExp: searches,
  'import require': load,
  'module.createRequire': () => outside('import'),
  'eval Function Proxy Object.defineProperty Object.defineProperties Reflect.set Reflect.deleteProperty': (
    _,
    { machine },
  ) => machine.unseen(),
  'child_process.spawnSync': waitsFor(false),
  'child_process.execFileSync': waitsFor(true),
  'child_process.execSync child_process.exec child_process.execFile child_process.spawn': childProcess,
};

export function exitCode(run: Run): Value {
  const cell = run.state.entries.get('process.exitCode')?.cell;
  return cell ? run.machine.flow.read(cell, constant(0)) : constant(0);
}

const search =
  (result: (found: Value) => Value): Method =>
  (self, call, run) => {
    const item = itemOf(self);
    const found = selection(
      run,
      self,
      () => callWith(run, call.args[0], [item, unknown()], call),
      () => item,
    );
    return result(found);
  };

const METHODS: Record<string, Method> = {
  ...COMMON_METHODS,
  // biome-ignore lint/suspicious/noThenProperty: a table of method names, which is never awaited.
  then: (self, call, run) => callWith(run, call.args[0], [self], call),
  finally(self, call, run) {
    callWith(run, call.args[0], [], call);
    return self;
  },
  'includes has': (self, { args, at }, { machine }) => contains(machine, self, args[0] ?? unknown(), at),
  hasOwnProperty: reworded,
  repeat: (self, { args }) => repeated(self, args[0] ?? NOTHING),
  join: (self, { args }) => joinedItems(self, args[0] ?? constant(',')),
  slice: (self, { args: [start, end] }) =>
    self.kind === 'list' && literal(start) && !end
      ? { ...self, items: self.items.slice(Number(literal(start))) }
      : reworded(self),
  at: (self, { args, at }, run) => get(run, self, args[0] ?? unknown(), at),
  filter: search((found) => found),
  'some every findIndex find findLast': search((found) => derived([found], 'match')),
  'map flatMap forEach': (self, call, run) =>
    selection(
      run,
      self,
      () => constant(true),
      () => callWith(run, call.args[0], [itemOf(self), unknown()], call),
    ),
  'on once': (_, call, run) => {
    run.machine.flow.branch(unknown([], literal(call.args[0]) === 'error' ? 'error' : 'other'), () =>
      callWith(run, call.args[1], [unknown()], call),
    );
    return unknown();
  },
};

function meaningOf(name: string, at: Call['at'], run: Run): Value | undefined {
  if (
    run.unit.isModule &&
    /^(require|module|exports|__dirname|__filename)$/.test(name) &&
    !run.unit.bound?.has(name) &&
    !run.unit.code.text.match(`global(This)?\\.${name}\\b`)
  )
    run.machine.facts.moduleMismatches.push({ ...run.machine.fact(at), written: name, isCaught: run.tries.length > 0 });
  const stream = /^(?:process|Bun|Deno)\.(std\w+)$|^(stdin)\.readable$/.exec(name);
  if (stream) return outside(stream[1] ?? stream[2] ?? '');
  if (name === 'stdin.isTTY') return constant(false);
  if (name === 'process.execPath') return constant(run.interpreter);
  if (name === 'fs.promises') return outside('fs');
  if (/^(process|Bun)\.argv$/.test(name))
    return argumentList(run, run.unit.code.file ? [unknown(), unknown()] : [unknown()], at);
  if (name === 'process.exitCode') return exitCode(run);
  if (/^(__filename|import\.meta\.(url|filename))$/.test(name)) return scriptPath(run);
  if (/^(__dirname|import\.meta\.dir(name)?)$/.test(name)) return folderOf(scriptPath(run));
  if (name === 'import.meta.main') return constant(run.unit.isMain);
  if (name === 'require.main') return get(run, run.state, constant(name), at);
  const variable = /^(?:process|Bun)\.env\.(\w+)$/.exec(name)?.[1];
  return variable ? environmentVariable(run, variable, at, false) : undefined;
}

const GLOBALS =
  /^(require|import|import\.meta|new\.target|typeof|arguments|module|exports|__dirname|__filename|Bun|Deno|navigator|WebSocket|Iterator)$/;
const isGlobal = (name: string): boolean => GLOBALS.test(name) || name in globalThis;

export const JAVASCRIPT: Library = {
  language: 'javascript',
  functions: byName(FUNCTIONS),
  methods: byName(METHODS),
  meaningOf,
  isStandard(name) {
    const [top = ''] = name.split('.');
    return /^(stdout|stderr)$/.test(top) || (!/^(Bun|Deno|stream.*)$/.test(top) && (isGlobal(top) || isBuiltin(top)));
  },
  isGlobal,
  import: (source, at, run) => importJavaScript(source, at, run, run.unit.isModule),
};
