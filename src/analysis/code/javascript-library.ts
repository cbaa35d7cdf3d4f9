// What Node, Bun and Deno supply, as far as a hook's input and answer go.
import { isBuiltin } from 'node:module';
import { asLine } from '../interpreter-state.ts';
import { COMMAND_PATHS, contains, fromJson, merge, setMember, snapshot, toJson } from '../value-operations.ts';
import { type Call, constant, derived, external, list, literal, NOTHING, not, unknown, type Value } from '../values.ts';
import { callWith } from './calls.ts';
import { CHOSEN_AT_RUN_TIME, changesNothing, endedWith, runsProgram, runsScript } from './child-processes.ts';
import { COMMON_METHODS, first, joinedItems, transformedText } from './common-methods.ts';
import { get } from './evaluate.ts';
import { exit } from './exceptions.ts';
import { importJavaScript } from './imports.ts';
import { onProcess, onStdin, promise, STDIN, setImmediately, setTimer } from './javascript-event-loop.ts';
import { itemOf, selection } from './loops.ts';
import { repeated } from './operators.ts';
import { type Builtin, byName, type Library, type Method, type Run } from './run-state.ts';
import * as streams from './streams.ts';

const callbackIn = (args: readonly Value[]): Value | undefined => args.find(({ kind }) => kind === 'function');

const log =
  (stream: string): Builtin =>
  (call, run) => {
    const [only] = call.args;
    const isTemplate = call.args.length > 1 && /%[sjod]/.test(literal(only) ?? '');
    const text =
      only && call.args.length === 1 ? snapshot(run.state, only) : joinedItems(list(call.args), constant(' '));
    return streams.writeTo(run, external(stream), asLine(isTemplate ? derived(call.args) : text), call);
  };

const write =
  (stream?: string): Builtin =>
  (call, run) => {
    const [text = NOTHING, ...more] = call.args.slice(stream ? 0 : 1);
    streams.writeTo(run, stream ? external(stream) : streams.streamNamed(run, call.args[0], call), text, call);
    return callWith(run, callbackIn(more), [NOTHING], call);
  };

const readFile: Builtin = (call, run) => {
  const text = streams.readFrom(run, streams.streamNamed(run, call.args[0], call), call);
  const callback = callbackIn(call.args);
  return callback ? callWith(run, callback, [unknown([], 'error'), text], call) : text;
};

const load: Builtin = ({ args, at }, run) => {
  const source = literal(args[0]);
  return source ? importJavaScript(source, at, run) : run.state.unreadable(CHOSEN_AT_RUN_TIME);
};

function inherits({ args, at }: Call, run: Run): boolean {
  const options = args.find((arg) => arg.kind === 'object');
  const stdio = options ? get(run, options, constant('stdio'), at) : NOTHING;
  return (stdio.kind === 'list' ? stdio.items.slice(1) : [stdio]).every((one) => literal(one) === 'inherit');
}

/** Follows a script that writes to this one's own streams. */
function followed(call: Call, run: Run, throwsOnFailure: boolean): Value | undefined {
  const options = call.args.find((arg) => arg.kind === 'object');
  if (!options || !inherits(call, run)) return undefined;
  const option = (name: string): Value => get(run, options, constant(name), call.at);
  const isPlain = [...options.entries.keys()].every((key) => changesNothing([key, option(key)]));
  const input = options.entries.has('input') ? option('input') : undefined;
  return isPlain && (input || literal(option('stdio'))) ? runsScript(run, call, throwsOnFailure, input) : undefined;
}

const childProcess: Builtin = (call, run) => {
  const options = call.args.find((arg) => arg.kind === 'object');
  const result = runsProgram(
    run,
    call,
    Boolean(options?.entries.has('stdio') && options.entries.has('input')) || inherits(call, run),
  );
  callWith(run, callbackIn(call.args), [result, result, result], call);
  return result;
};

const waitsFor =
  (throwsOnFailure: boolean): Builtin =>
  (call, run) => {
    const status = followed(call, run, throwsOnFailure);
    return status ? endedWith(status) : childProcess(call, run);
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
  'stdin.read stdin.text stdin.arrayBuffer': (call, run) => streams.readFrom(run, STDIN, call),
  'stdin.toArray': (call, run) => list([streams.readFrom(run, STDIN, call)]),
  'stdin.json': (call, run) => fromJson(streams.readFrom(run, STDIN, call)),
  'stdin.on stdin.once stdin.addListener': onStdin,
  'stdin.setEncoding stdin.resume stdin.stream readline.createInterface process.openStdin': () => STDIN,
  'fs.readSync': (_, { state }) => state.unknownCode(),
  'fs.existsSync': streams.exists,
  'process.on process.once': onProcess,
  setTimeout: setTimer,
  'setImmediate process.nextTick queueMicrotask': setImmediately,
  Promise: promise,
  'Promise.race': ({ args }) => itemOf(args[0] ?? unknown()),
  'Promise.resolve Object.freeze String Buffer.from Response structuredClone Array.from url.fileURLToPath fs.realpathSync':
    first,
  Set: ({ args }) => args[0] ?? list([]),
  Boolean: ({ args }) => not(not(args[0] ?? NOTHING)),
  'Buffer.concat': ({ args }) => joinedItems(args[0] ?? unknown(), constant('')),
  Number: ({ args }) => (args[0]?.kind === 'unknown' && args[0].isBoolean ? args[0] : derived(args)),
  'JSON.parse': ({ args: [text = unknown(), reviver] }) => (reviver ? transformedText(text) : fromJson(text)),
  'JSON.stringify': ({ args: [value = unknown(), replacer = NOTHING] }, { state }) =>
    toJson(state, replacer.kind === 'constant' ? value : derived([value])),
  'Object.assign'({ args: [target = unknown(), ...rest] }, { state }) {
    if (target.kind === 'object') return rest.reduce((_, source) => merge(state, target, source), target);
    setMember(state, target, unknown(), unknown());
    return target.kind === 'external' ? state.unknownCode() : derived([target, ...rest]);
  },
  'typeof Array.isArray path.basename path.normalize path.relative path.extname': ({ args }) =>
    derived(args, 'present'),
  'path.join path.resolve': streams.joinPath,
  'path.dirname': ({ args }) => streams.folderOf(args[0] ?? unknown()),
  'Deno.env.get': ({ args, at }, run) => streams.environmentVariable(run, literal(args[0]) ?? '', at, false),
  RegExp: streams.searches,
  'import require': load,
  'module.createRequire': () => external('import'),
  'eval Function Proxy Object.defineProperty Object.defineProperties Reflect.set Reflect.deleteProperty': (
    _,
    { state },
  ) => state.unknownCode(),
  'child_process.spawnSync': waitsFor(false),
  'child_process.execFileSync': waitsFor(true),
  'child_process.execSync child_process.exec child_process.execFile': childProcess,
  // Its exit code comes back through an event, which is not followed.
  'child_process.spawn': (call, run) =>
    followed(call, run, false) ? run.state.unknownCode() : childProcess(call, run),
};

export function exitCode(run: Run): Value {
  const cell = run.libraryState.entries.get('process.exitCode')?.cell;
  return cell ? run.state.flow.read(cell, constant(0)) : constant(0);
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
  'includes has': (self, { args, at }, { state }) => contains(state, self, args[0] ?? unknown(), at),
  hasOwnProperty: transformedText,
  repeat: (self, { args }) => repeated(self, args[0] ?? NOTHING),
  join: (self, { args }) => joinedItems(self, args[0] ?? constant(',')),
  slice: (self, { args: [start, end] }) =>
    self.kind === 'list' && literal(start) && !end
      ? { ...self, items: self.items.slice(Number(literal(start))) }
      : transformedText(self),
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
    run.state.flow.branch(unknown([], literal(call.args[0]) === 'error' ? 'error' : 'other'), () =>
      callWith(run, call.args[1], [unknown()], call),
    );
    return unknown();
  },
};

function resolveName(name: string, at: Call['at'], run: Run): Value | undefined {
  if (
    run.unit.isModule &&
    /^(require|module|exports|__dirname|__filename)$/.test(name) &&
    !run.unit.bound?.has(name) &&
    !run.unit.code.text.match(`global(This)?\\.${name}\\b`)
  )
    run.state.note('moduleMismatches', at, { written: name, isCaught: run.tries.length > 0 });
  const stream = /^(?:process|Bun|Deno)\.(std\w+)$|^(stdin)\.readable$/.exec(name);
  if (stream) return external(stream[1] ?? stream[2] ?? '');
  if (name === 'process.pid') return unknown(['pid']);
  if (name === 'stdin.isTTY') return constant(false);
  if (name === 'process.execPath') return constant(run.interpreter);
  if (name === 'fs.promises') return external('fs');
  if (/^(process|Bun)\.argv$/.test(name))
    return streams.argumentList(run, COMMAND_PATHS.slice(0, run.unit.code.file ? 2 : 1), at);
  if (name === 'process.exitCode') return exitCode(run);
  if (/^(__filename|import\.meta\.(url|filename))$/.test(name)) return streams.scriptPath(run);
  if (/^(__dirname|import\.meta\.dir(name)?)$/.test(name)) return streams.folderOf(streams.scriptPath(run));
  if (name === 'import.meta.main') return constant(run.unit.isMain);
  if (name === 'require.main') return get(run, run.libraryState, constant(name), at);
  const variable = /^(?:process|Bun)\.env\.(\w+)$/.exec(name)?.[1];
  return variable ? streams.environmentVariable(run, variable, at, false) : undefined;
}

const GLOBALS =
  /^(require|import|import\.meta|new\.target|typeof|arguments|module|exports|__dirname|__filename|Bun|Deno|navigator|WebSocket|Iterator)$/;
const isGlobal = (name: string): boolean => GLOBALS.test(name) || name in globalThis;

export const JAVASCRIPT: Library = {
  language: 'javascript',
  functions: byName(FUNCTIONS),
  methods: byName(METHODS),
  resolveName,
  isStandard(name) {
    const [top = ''] = name.split('.');
    return /^(stdout|stderr)$/.test(top) || (!/^(Bun|Deno|stream.*)$/.test(top) && (isGlobal(top) || isBuiltin(top)));
  },
  isGlobal,
  import: (source, at, run) => importJavaScript(source, at, run, run.unit.isModule),
};
