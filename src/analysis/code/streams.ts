// What Python and JavaScript do alike with their streams, variables and files.
import { dirname, isAbsolute, join } from 'node:path';
import { type FileSpan, textAt } from '../source-positions.ts';
import { member } from '../value-operations.ts';
import {
  type Call,
  constant,
  contentOf,
  derived,
  external,
  list,
  literal,
  mapOptions,
  NOTHING,
  optionsOf,
  unknown,
  type Value,
} from '../values.ts';
import type { Builtin, Run } from './run-state.ts';

export const readStream = (run: Run, at: FileSpan): Value => run.state.readAll(run.process.stdin, at);

/** The stream that a file's name or number stands for, or `file`. */
export function streamNamed(run: Run, path: Value | undefined, { at }: Call): Value {
  run.state.noteOpen(literal(path), at, run.process);
  if (path) run.state.note('files', at, { path, isWritten: /write|append|["'][wax]b?\+?["']/i.test(textAt(at)) });
  if (path?.kind === 'external') return { ...path, name: path.name.replace(/\.fd$/, '') };
  const [, name, number] =
    /^(?:\/dev\/(std\w+)|(?:\/dev\/fd\/|\/proc\/self\/fd\/)?([012]))$/.exec(literal(path) ?? '') ?? [];
  const stream = name ?? ['stdin', 'stdout', 'stderr'][Number(number)];
  return stream ? external(stream) : { kind: 'external', name: 'file', path: literal(path) };
}

export const exists: Builtin = ({ args, at }, { state }) => {
  state.note('files', at, { path: args[0] ?? unknown(), isWritten: false });
  return derived([unknown(['file']), ...args], 'present');
};

export function readFrom(run: Run, stream: Value | undefined, { at }: Call): Value {
  const isStdin = stream && optionsOf(stream).some(({ value }) => value.kind === 'external' && value.name === 'stdin');
  if (stream?.kind === 'external') run.state.noteRead(stream.path, at, run.process);
  return isStdin ? readStream(run, at) : contentOf([stream?.kind === 'external' ? stream.path : undefined]);
}

export function writeTo(run: Run, stream: Value | undefined, text: Value, { at }: Call): Value {
  const { state, process } = run;
  const name = stream?.kind === 'external' ? stream.name : stream?.kind === 'either' ? 'either' : 'file';
  if (name === 'either') return state.unknownCode();
  const sentTo = name === 'stderr' ? 'stderr' : 'stdout';
  state.print(name === 'stdout' || name === 'stderr' ? process[name] : 'file', text, at, { sentTo });
  return NOTHING;
}

export function environmentVariable(run: Run, name: string, at: FileSpan, hasDefault: boolean): Value {
  const key = [`os.environ.${name}`, `process.env.${name}`].find((one) => run.libraryState.entries.has(one));
  if (key) return member(run.state, run.libraryState, constant(key), at);
  return run.state.variable(run.process, name, at, hasDefault);
}

/** The command line as the script sees it, after `before`. */
export function argumentList(run: Run, before: Value[], at: FileSpan): Value {
  if (run.args.length === 0) run.state.missingArgument(at);
  return { ...list([...before, ...run.args]), from: ['argv'] } as Value;
}

export const scriptPath = (run: Run): Value => (run.unit.code.file ? constant(run.unit.code.file) : unknown());

export const joinPath: Builtin = ({ args }) => {
  const parts = args.map(literal);
  const isKnown = isAbsolute(parts[0] ?? '') && parts.every((part) => part !== undefined);
  return isKnown ? constant(join(...(parts as string[]))) : derived(args, 'present');
};

export const folderOf = (path: Value): Value =>
  mapOptions(path, (one) => (literal(one) ? constant(dirname(literal(one) ?? '')) : derived([one], 'present')));

export function sleeps(run: Run, seconds: number, { at }: Call): Value {
  run.state.note('commands', at, { name: 'sleep', args: [constant(seconds)], input: [], tested: false });
  return NOTHING;
}

/** Records a regular expression that is written as a string, and gives the result of a search with it. */
export const searches: Builtin = ({ args, at }, { state }) => {
  for (const { value } of args[0] ? optionsOf(args[0]) : []) {
    if (value.kind === 'constant')
      state.note('patterns', value.at ?? at, { text: String(value.value), dialect: 'string' });
  }
  const [pattern, text] = args;
  return pattern && text && args.length === 2 ? state.noteSearch(text, pattern, at) : derived(args, 'match');
};
