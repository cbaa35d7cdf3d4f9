// What Python's own library does, as far as a hook's input and answer go.

import { asLine } from '../interpreter-state.ts';
import { fieldsOfInstance, fromJson, merge, setMember, snapshot, toJson } from '../value-operations.ts';
import {
  type Call,
  concat,
  constant,
  derived,
  external,
  list,
  literal,
  mapOptions,
  NOTHING,
  not,
  object,
  testResult,
  unknown,
  type Value,
} from '../values.ts';
import { CHOSEN_AT_RUN_TIME, changesNothing, endedWith, runsProgram, runsScript } from './child-processes.ts';
import { COMMON_METHODS, changeItems, first, joinedItems, transformedText } from './common-methods.ts';
import { get, named, withDefault } from './evaluate.ts';
import { exit } from './exceptions.ts';
import { importPython } from './imports.ts';
import { filled } from './operators.ts';
import { PYTHON_GLOBALS, PYTHON_MODULES } from './python-names.ts';
import { type Builtin, byName, type Library, type Method, type Run } from './run-state.ts';
import * as streams from './streams.ts';

const STDIN = external('stdin');

const print: Builtin = (call, run) => {
  const [only] = call.args;
  const text =
    only && call.args.length === 1
      ? snapshot(run.state, only)
      : joinedItems(list(call.args), call.named.get('sep') ?? constant(' '));
  const ending = call.named.get('end');
  return streams.writeTo(
    run,
    call.named.get('file') ?? named(run, 'sys.stdout', call.at),
    ending ? concat([text, ending]) : asLine(text),
    call,
  );
};

/** With text in place of a number, Python prints it and exits 1. */
const leave: Builtin = (call, run) => {
  const code = mapOptions(call.args[0] ?? constant(0), (one) => {
    if (one.kind === 'constant' && typeof one.value !== 'string') return constant(Number(one.value ?? 0), one.at);
    if (one.kind !== 'constant' && one.kind !== 'text') return one;
    streams.writeTo(run, external('stderr'), one, call);
    return constant(1);
  });
  return exit(run, code, call.at);
};

const getenv: Builtin = ({ args: [name, fallback], at }, run) => {
  const value = mapOptions(name ?? unknown(), (one) =>
    literal(one) ? streams.environmentVariable(run, literal(one) ?? '', at, Boolean(fallback)) : unknown(),
  );
  run.state.noteAlternatives(value, fallback ?? NOTHING);
  return withDefault(value, () => fallback ?? NOTHING);
};

const subprocess: Builtin = (call, run) =>
  runsProgram(run, call, !call.named.has('capture_output') && !call.named.has('stdout'));

const waitsFor: Builtin = (call, run) => {
  const sharesAll = [...call.named].every(changesNothing);
  const status =
    sharesAll && runsScript(run, call, literal(call.named.get('check')) === 'true', call.named.get('input'));
  return status ? endedWith(status) : subprocess(call, run);
};

function replacedBy(run: Run, call: Call): Value {
  const status = runsScript(run, call, false);
  return status ? run.state.flow.leave('process', status) : run.state.unreadable(CHOSEN_AT_RUN_TIME);
}

/** With a custom hook or class, the result can have any shape. */
const parsed = (text: Value, { named: options }: Call): Value =>
  options.size > 0 && !options.has('strict') ? transformedText(text) : fromJson(text);

const serialised = ({ args: [value = unknown()], named: options }: Call, { state }: Run): Value =>
  toJson(state, options.has('cls') ? derived([value]) : value);

const LOG_STREAM = 'logging stream';

const logTo: Builtin = ({ args, named: options }, run) => {
  const stream = options.get('stream') ?? args[0];
  if (stream) setMember(run.state, run.libraryState, constant(LOG_STREAM), stream);
  return unknown([], 'other');
};

/** Its format is not followed, so what a log line holds on stdout is not certain. */
const log =
  (isShownByDefault: boolean): Builtin =>
  (call, run) => {
    const stream = named(run, LOG_STREAM, call.at);
    if (stream.kind === 'external' && stream.name === 'stdout')
      return streams.writeTo(run, stream, derived(call.args), call);
    const isShown = isShownByDefault || /basicConfig|setLevel/.test(run.unit.code.text);
    return isShown ? streams.writeTo(run, external('stderr'), call.args[0] ?? NOTHING, call) : NOTHING;
  };

/** The end of a redirection is not followed. */
const redirect: Builtin = ({ args }, run) => {
  setMember(run.state, run.libraryState, constant('sys.stdout'), args[0] ?? unknown());
  return run.state.unknownCode();
};

const ofKind = ({ args }: Call): Value => derived(args.slice(0, 1), 'present');

const FUNCTIONS: Record<string, Builtin> = {
  'print pprint.pprint': print,
  'sys.exit exit quit SystemExit': leave,
  'os._exit': ({ args, at }, { state }) => state.flow.leave('process', state.status(args[0] ?? unknown(), at)),
  'input stdin.readline': (call, run) => streams.readFrom(run, STDIN, call),
  'stdin.read': (call, run) =>
    Number(literal(call.args[0])) < 1024 ? run.state.unknownCode() : streams.readFrom(run, STDIN, call),
  'stdin.readlines': (call, run) => list([streams.readFrom(run, STDIN, call)]),
  'stdin.isatty': () => constant(false),
  'stdin.fileno': () => constant(0),
  'fileinput.input': () => STDIN,
  'open io.open os.fdopen codecs.open': (call, run) => streams.streamNamed(run, call.args[0], call),
  'io.TextIOWrapper copy.deepcopy copy.copy asyncio.run os.path.abspath os.path.realpath frozenset tuple sorted': first,
  'os.read': (call, run) => streams.readFrom(run, streams.streamNamed(run, call.args[0], call), call),
  'os.write': (call, run) =>
    streams.writeTo(run, streams.streamNamed(run, call.args[0], call), call.args[1] ?? NOTHING, call),
  'stdout.write': (call, run) => streams.writeTo(run, external('stdout'), call.args[0] ?? NOTHING, call),
  'stderr.write': (call, run) => streams.writeTo(run, external('stderr'), call.args[0] ?? NOTHING, call),
  'logging.error logging.warning logging.critical': log(true),
  'logging.info': log(false),
  'logging.basicConfig logging.StreamHandler': logTo,
  'contextlib.redirect_stdout': redirect,
  'file.write': (call, run) => streams.writeTo(run, undefined, call.args[0] ?? NOTHING, call),
  'file.read file.readline file.readlines': (call, run) => streams.readFrom(run, call.self, call),
  'json.load': (call, run) => parsed(streams.readFrom(run, call.args[0], call), call),
  'json.loads': (call) => parsed(call.args[0] ?? unknown(), call),
  'json.dumps': serialised,
  'dataclasses.asdict vars': ({ args }) => mapOptions(args[0] ?? unknown(), fieldsOfInstance),
  'any all': ({ args }) => testResult(args),
  'json.dump': (call, run) => streams.writeTo(run, call.args[1] ?? call.named.get('fp'), serialised(call, run), call),
  'os.getenv os.environ.get': getenv,
  'os.environ.update os.environ.setdefault'(_, run) {
    run.state.facts.setsAnyVariable = true;
    return NOTHING;
  },
  str: ({ args: [value = constant('')] }) =>
    mapOptions(value, (one) =>
      one.kind === 'object'
        ? (one.message ?? one)
        : one.kind === 'field' && one.path.length === 0
          ? transformedText(one)
          : one,
    ),
  'set list': ({ args }) => (args[0]?.kind === 'list' ? { ...args[0] } : args[0] ? derived(args) : list([])),
  bool: ({ args }) => not(not(args[0] ?? NOTHING)),
  int: ({ args: [value = unknown()] }) =>
    mapOptions(value, (one) =>
      one.kind === 'constant'
        ? constant(Number(one.value))
        : one.kind === 'unknown' && one.isBoolean
          ? one
          : derived([one]),
    ),
  len: ({ args, at }, run) =>
    args[0]?.kind === 'list' ? get(run, args[0], constant('length'), at) : derived(args, 'present'),
  'isinstance hasattr type os.path.basename os.path.normpath os.path.expanduser shlex.split': ofKind,
  'os.path.exists os.path.isfile os.path.isdir': streams.exists,
  'os.getpid': () => unknown(['pid']),
  'shutil.which': ({ args }) => unknown([`program.${literal(args[0])}`], 'present'),
  'dict types.SimpleNamespace': ({ args, named }, { state }) =>
    merge(state, merge(state, object(), args[0] ?? NOTHING), object(named)),
  'pathlib.Path pathlib.PurePath os.path.join': streams.joinPath,
  'os.path.dirname': ({ args }) => streams.folderOf(args[0] ?? unknown()),
  'sys.path.insert sys.path.append': ({ args }, run) => {
    const folder = literal(args.at(-1));
    setMember(run.state, run.libraryState, constant(`sys.path ${folder}`), NOTHING);
    return NOTHING;
  },
  'argparse.ArgumentParser': (_, run) => (run.args.length > 0 ? unknown([], 'other') : external('argparse.parser')),
  'argparse.parser.add_argument'({ args, named: options, at }, { state, libraryState }) {
    const flag = args.map(literal).find((name) => name?.startsWith('--'));
    if (flag && literal(options.get('action')) === 'store_true' && !options.has('default') && !options.has('dest'))
      setMember(state, libraryState, constant(flag.replace(/(?<=\w)-/g, '_')), NOTHING);
    return options.has('nargs') || options.has('action')
      ? NOTHING
      : state.missingArgument(args[0]?.kind === 'constant' ? (args[0].at ?? at) : at);
  },
  // This parser was given no arguments, so each of its flags is off.
  'argparse.parser.parse_args': ({ args }, { libraryState }) => {
    const flags = args.length > 0 ? [] : [...libraryState.entries.keys()].filter((key) => key.startsWith('--'));
    return object(
      flags.map((flag) => [flag.slice(2), constant(false)]),
      true,
    );
  },
  'argparse.parser.error'(call, run) {
    streams.writeTo(run, external('stderr'), call.args[0] ?? NOTHING, call);
    return exit(run, constant(2), call.at);
  },
  __import__: ({ args, at }, run) =>
    literal(args[0]) ? importPython(literal(args[0]) ?? '', at, run) : run.state.unknownCode(),
  'eval exec getattr setattr os.dup2 atexit.register': (_, { state }) => state.unknownCode(),
  'importlib.import_module importlib.util.spec_from_file_location runpy.run_module': (_, { state }) =>
    state.unreadable(CHOSEN_AT_RUN_TIME),
  'runpy.run_path': (call, run) =>
    replacedBy(run, { ...call, args: [list([constant(run.interpreter), ...call.args.slice(0, 1)])] }),
  'os.execv os.execvp': (call, run) => replacedBy(run, { ...call, args: call.args.slice(1) }),
  'os.system': (call, run) => runsProgram(run, call, true),
  'subprocess.run': waitsFor,
  'subprocess.call': (call, run) => (call.named.size === 0 && runsScript(run, call, false)) || subprocess(call, run),
  'subprocess.check_call subprocess.Popen': subprocess,
  'subprocess.check_output': (call, run) => runsProgram(run, call, false),
  'time.sleep': (call, run) => streams.sleeps(run, Number(literal(call.args[0])), call),
  're.search re.match re.fullmatch re.findall re.finditer re.compile': streams.searches,
};

const getOrDefault: Method = (self, { args: [key = unknown(), fallback = NOTHING], at }, run) => {
  const value = get(run, self, key, at);
  run.state.noteAlternatives(value, fallback);
  if (self.kind === 'unknown') return derived([self, key], self.sense ?? 'present');
  return withDefault(value, () => fallback);
};

const entriesOf =
  (pick: (key: Value, value: Value) => Value): Method =>
  (self, { at }, run) =>
    self.kind === 'object' && !self.open
      ? list([...self.entries].map(([key, entry]) => pick(constant(key, entry.at), get(run, self, constant(key), at))))
      : undefined;

const METHODS: Record<string, Method> = {
  ...COMMON_METHODS,
  get: getOrDefault,
  pop(self, call, run) {
    if (self.kind === 'list') return changeItems(self, call, run);
    const value = getOrDefault(self, call, run);
    if (self.kind === 'object') setMember(run.state, self, call.args[0] ?? unknown(), NOTHING);
    return value;
  },
  'copy resolve absolute': (self, _, { state }) => (self.kind === 'object' ? merge(state, object(), self) : self),
  items: entriesOf((key, value) => list([key, value])),
  keys: entriesOf((key) => key),
  values: entriesOf((_, value) => value),
  update: (self, { args, named }, { state }) =>
    self.kind === 'object' ? merge(state, merge(state, self, args[0] ?? NOTHING), object(named)) : undefined,
  setdefault(self, { args: [key = unknown(), value = NOTHING], at }, run) {
    if (self.kind === 'field' || (self.kind === 'object' && !self.entries.has(literal(key) ?? '')))
      setMember(run.state, self, key, value);
    return get(run, self, key, at);
  },
  join: (self, { args }) => joinedItems(args[0] ?? unknown(), self),
  format(self, { args, named }) {
    const template =
      self.kind === 'constant'
        ? constant(String(self.value).replace(/\{\{/g, '\uF000').replace(/\}\}/g, '\uF001'), self.at)
        : self;
    const text = filled(template, /\{([^{}:!]*)[^{}]*\}/, args, named);
    const restored = (piece: Value): Value =>
      piece.kind === 'constant'
        ? { ...piece, value: String(piece.value).replaceAll('\uF000', '{').replaceAll('\uF001', '}') }
        : piece;
    return text.kind === 'text' ? concat(text.pieces.map(restored)) : restored(text);
  },
  'read_text read_bytes': (self, call, run) => streams.readFrom(run, streams.streamNamed(run, self, call), call),
  open: (self, call, run) => streams.streamNamed(run, self, call),
  'write_text write'(path, call, run) {
    run.state.note('files', call.at, { path, isWritten: true });
    return streams.writeTo(run, undefined, call.args[0] ?? NOTHING, call);
  },
  'exists is_file is_dir': (self, call, run) => streams.exists({ ...call, args: [self] }, run),
  'error warning critical exception': (_, call, run) => log(true)(call, run),
  info: (_, call, run) => log(false)(call, run),
};

function resolveName(name: string, at: Call['at'], run: Run): Value | undefined {
  const stream = /^(?:sys\._*(std\w+?)_*|(std\w+)\.buffer)$/.exec(name);
  if (stream) return external(stream[1] ?? stream[2] ?? '');
  if (name === 'typing.TYPE_CHECKING') return constant(false);
  if (name === '__name__') return constant(run.unit.isMain ? '__main__' : 'module');
  if (name === 'sys.executable') return constant(run.interpreter);
  if (name === '__file__') return streams.scriptPath(run);
  if (name === 'sys.argv') return streams.argumentList(run, [streams.scriptPath(run)], at);
  const variable = /^os\.environ\.([A-Z_]\w*)$/.exec(name)?.[1];
  return variable ? streams.environmentVariable(run, variable, at, false) : undefined;
}

export const PYTHON: Library = {
  language: 'python',
  functions: byName(FUNCTIONS),
  methods: byName(METHODS),
  resolveName,
  isStandard: (name) =>
    [PYTHON_MODULES, PYTHON_GLOBALS].some((names) => names.has(name.split('.')[0] ?? '')) ||
    /^(std\w+|file|dotenv|yaml|requests)\./.test(name),
  isGlobal: (name) => PYTHON_GLOBALS.has(name) || /^__\w+__$|^[A-Z]\w*(Error|Warning)$/.test(name),
  import: importPython,
};
