// What the interpreters of all languages share while they follow one handler: limits, streams, and the facts so far.
import { resolve } from 'node:path';
import type { EventName } from '../claude/contract/payloads.ts';
import { alwaysHappensWith, Flow } from './control-flow.ts';
import type { Command, Comparison, ExecutionPoint, Exit, Fact, Facts, Print } from './facts.ts';
import { noFacts } from './facts.ts';
import type { ReadAccess, ScriptFiles } from './script-files.ts';
import type { FileSpan } from './source-positions.ts';
import {
  type Cell,
  concat,
  constant,
  derived,
  isPayloadTag,
  literal,
  mapOptions,
  NOTHING,
  tagsOf,
  testResult,
  unique,
  unknown,
  type Value,
} from './values.ts';

/** Where output goes. A cell collects it, for a pipe or a substitution. */
export type Sink = Print['to'] | Cell;

export interface Stream {
  value: Value;
  reads: ExecutionPoint[];
  /** The script's own text was piped in, in place of the payload. */
  displaced?: true;
  isFromClaudeCode?: true;
}

export interface Process {
  stdin: Stream;
  stdout: Sink;
  stderr: Sink;
  /** Whether `>&2` is in force. */
  stdoutIsStderr?: boolean;
  /** The variables that are known. */
  env(name: string): Value | undefined;
  /** `.` while it is wherever Claude has moved to; undefined when it is not known. */
  cwd: string | undefined;
  /** Whether a runner or a virtual environment supplies packages. */
  hasOwnPackages?: boolean;
  inBackground?: boolean;
  /** What the script has put into the environment. */
  exported?: readonly Value[];
  /** Whether this is still the handler's own command line. */
  configured: boolean;
}

export interface AnalysisContext extends ReadAccess {
  event: EventName;
  projectDir: string;
  homeDir: string;
  /** What runs a command line. */
  shell: 'sh' | 'bash';
  files: ScriptFiles;
}

type FactKind = { [Kind in keyof Facts]: Facts[Kind] extends Fact[] ? Kind : never }[keyof Facts];

export class TooComplex extends Error {}

const MOST_STEPS = 200_000;
const DEEPEST_NESTING = 400;

export class InterpreterState {
  readonly flow = new Flow();
  readonly facts: Facts = noFacts();
  /** The files that the hook has made so far, whose text on disk says nothing. */
  readonly written = new Set<string>();
  /** The files and functions that are being followed, so that recursion ends. */
  private readonly active = new Set<unknown>();
  private steps = 0;
  private depth = 0;

  constructor(readonly context: AnalysisContext) {}

  fact(at: FileSpan): Fact {
    return { at, ...this.flow.now() };
  }

  /** Records a fact of one kind, under the conditions that hold now. */
  note<Kind extends FactKind>(kind: Kind, at: FileSpan, details: Omit<Facts[Kind][number], keyof Fact>): void {
    (this.facts[kind] as Fact[]).push({ ...this.fact(at), ...details });
  }

  /** Follows one piece of syntax, within the limits. */
  step(follow: () => Value): Value {
    if (!this.flow.alive) return NOTHING;
    // Each step costs more the more conditions it lies under.
    this.steps += 1 + (this.flow.when.length >> 4);
    if (this.steps > MOST_STEPS || ++this.depth > DEEPEST_NESTING)
      throw new TooComplex('it has too many steps to follow');
    const value = follow();
    this.depth--;
    return value;
  }

  unlessRecursive(key: unknown, follow: () => Value): Value {
    if (this.active.has(key)) return unknown();
    this.active.add(key);
    const value = follow();
    this.active.delete(key);
    return value;
  }

  /** Code runs here that cannot be read. */
  unknownCode(): Value {
    this.facts.ranUnknownCode = true;
    return unknown();
  }

  /** The same, for code of the user's own, who should know that it went unchecked. */
  unreadable(why: string): Value {
    this.facts.unread.push(why);
    return this.unknownCode();
  }

  print(sink: Sink, value: Value, at: FileSpan, more: Partial<Pick<Print, 'sentTo' | 'command'>> = {}): void {
    if (!this.flow.alive) return;
    if (typeof sink !== 'string') {
      this.flow.write(sink, append(this.flow.read(sink, constant('')), value));
      return;
    }
    const statement = {};
    for (const option of this.flow.possible(value)) {
      const point = this.flow.now(option.when);
      this.facts.prints.push({ at, ...point, value: option.value, to: sink, sentTo: 'stdout', statement, ...more });
    }
  }

  readAll(stream: Stream, at: FileSpan): Value {
    const fact = this.fact(at);
    const carriesPayload = tagsOf(stream.value).includes('payload');
    if (stream.displaced || (carriesPayload && stream.reads.some((read) => alwaysHappensWith(read, fact)))) {
      this.facts.emptyReads.push({ ...fact, cause: stream.displaced ? 'displaced' : 'consumed' });
      return unknown(['reread']);
    }
    stream.reads.push(fact);
    if (carriesPayload) this.facts.payloadReads.push(fact);
    return stream.value;
  }

  variable(process: Process, name: string, at: FileSpan, hasDefault: boolean, isRequired?: boolean): Value {
    const known = process.env(name);
    if (known && known !== NOTHING) return known;
    this.note('variables', at, { name, hasDefault, isRequired });
    return known ?? unknown([`env.${name}`], 'present');
  }

  /** Records that a file of the hook's own is read by a path that depends on the folder that Claude is in. */
  noteRead(path: string | undefined, at: FileSpan, { cwd }: Process): void {
    if (path && cwd === '.' && /^(\.\/)?\.claude\//.test(path)) this.note('relativeReads', at, { path });
  }

  noteOpen(path: string | undefined, at: FileSpan, process: Process): void {
    const stream = (['stdin', 'stdout', 'stderr'] as const).find((name) => path === `/dev/${name}`);
    if (!stream) return;
    const isOriginal = stream === 'stdin' ? process.stdin.isFromClaudeCode : /^std/.test(String(process[stream]));
    if (isOriginal) this.note('streamsOpened', at, { stream });
  }

  noteWrite(path: string | undefined, { cwd }: Process): void {
    if (path) this.written.add(resolve(this.context.projectDir, cwd ?? '.', path));
  }

  /** Records a search for plain text in a call's command. */
  notePart(whole: Value, part: Value, at: FileSpan): void {
    const isText = whole.kind === 'field' || (whole.kind === 'unknown' && !/split/.test(at.in.text));
    if (!isText || !tagsOf(whole).includes('payload.tool_input.command')) return;
    for (const { value } of this.flow.possible(part))
      if (value.kind === 'constant')
        this.note('patterns', value.at ?? at, { text: String(value.value), dialect: 'part' });
  }

  missingArgument(at: FileSpan): Value {
    this.facts.missingArguments.push(this.fact(at));
    return NOTHING;
  }

  noteAlternatives(...values: Value[]): void {
    const tags = unique(values.flatMap((value) => tagsOf(value)));
    if (tags.length > 1 && tags.some(isPayloadTag)) this.facts.alternatives.push(tags);
  }

  /** Records a test of a payload field against a text, and gives its result. */
  noteComparison(field: Value, other: Value, at: FileSpan, how: Comparison['how']): Value {
    if (field.kind !== 'field' || other.kind !== 'constant') return derived([field, other], 'match');
    const [name, text] = [field.path.join('.'), String(other.value)];
    this.note('comparisons', other.at ?? at, { path: field.path, text, how });
    const isRelative = name === 'tool_input.file_path' && /^[\w.][^:]*$/.test(text);
    const more = name === 'tool_name' && how === 'equal' ? [`tool.${text}`] : isRelative ? ['relative'] : [];
    return testResult([field, unknown(more)]);
  }

  /** The result of a search with a regular expression. One that starts with a folder, as in `^src/`, tests a prefix. */
  noteSearch(text: Value, pattern: Value, at: FileSpan): Value {
    const written = literal(pattern) ?? '';
    const folder = /^\^([\w-]+)\\?\/(?![?*])/.exec(written)?.[1];
    const hasOtherChoice = written.replace(/\([^()]*\)/g, '').includes('|');
    return folder && !hasOtherChoice && text.kind === 'field' && text.path.at(-1) === 'file_path'
      ? this.noteComparison(text, constant(`${folder}/`), at, 'prefix')
      : derived([text, pattern], 'match');
  }

  /** Turns a value into an exit status that remembers where it was given. */
  status(value: Value, at: FileSpan, how: Exit['how'] = 'written'): Value {
    const numbers = mapOptions(value, (one) =>
      one.kind === 'unknown' && one.isBoolean
        ? this.flow.branch(
            one,
            () => constant(1),
            () => constant(0),
          )
        : one,
    );
    const options = this.flow.possible(numbers).map(({ value: one, when }) => {
      const origin = one.kind === 'constant' || one.kind === 'unknown' ? one.exit : undefined;
      if (origin) return { value: one, when };
      const code = /^-?\d+$/.test(literal(one) ?? '') ? Number(literal(one)) & 255 : undefined;
      const exit: Exit = {
        at,
        ...this.flow.now(when),
        code,
        codeAt: one.kind === 'constant' ? one.at : undefined,
        how,
      };
      this.facts.exits.push(exit);
      return { value: code === undefined ? unknown(tagsOf(one)) : { ...constant(code), exit }, when };
    });
    return options.length === 1 ? (options[0]?.value as Value) : { kind: 'either', options };
  }

  /** The status of a command that succeeds when `test` holds. */
  statusOf(test: Value, at: FileSpan, command?: Command): Value {
    return this.flow.branch(
      test,
      () => constant(0),
      () => {
        const exit: Exit = { ...this.fact(at), how: 'status', command, code: command ? undefined : 1 };
        return { ...(command ? unknown() : constant(1)), exit };
      },
    );
  }
}

function append(before: Value, more: Value): Value {
  return mapOptions(before, (start) => mapOptions(more, (end) => concat([start, end])));
}

/** Whether a status is 0. */
export function succeeded(status: Value): Value {
  return mapOptions(status, (one) => {
    if (one.kind === 'constant') return constant(!Number(one.value ?? 0));
    return one.kind === 'unknown' && one.exit ? constant(false) : unknown(tagsOf(one), 'success');
  });
}

/** A value with the line end that `echo` and `print` add. */
export const asLine = (value: Value): Value => append(value, constant('\n'));
