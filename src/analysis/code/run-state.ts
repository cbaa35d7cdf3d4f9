// One Python, JavaScript or jq process, and what its language supplies.

import type { Language } from '../facts.ts';
import type { InterpreterState, Process } from '../interpreter-state.ts';
import type { Code, FileSpan } from '../source-positions.ts';
import type { Call, Value } from '../values.ts';
import type { Catch, Program } from './syntax-tree.ts';

export type Builtin = (call: Call, run: Run) => Value;
/** `self` is one of the values that its owner can have. Undefined leaves the call to the general case. */
export type Method = (self: Value, call: Call, run: Run) => Value | undefined;

export interface Library {
  language: Language;
  /** By dotted name. */
  functions: ReadonlyMap<string, Builtin>;
  methods: ReadonlyMap<string, Method>;
  /** The value of a dotted name that has a known one, such as `process.argv`. */
  resolveName(name: string, at: FileSpan, run: Run): Value | undefined;
  /** Whether a dotted name is the language's own, so that calling it cannot print or exit unnoticed. */
  isStandard(name: string): boolean;
  /** Whether a name is there without being defined. */
  isGlobal(name: string): boolean;
  import(source: string, at: FileSpan, run: Run): Value;
}

/** The file or the inline code that is being followed. */
export interface Unit extends Pick<Program, 'bound'> {
  code: Code;
  isMain: boolean;
  /** Whether Node loads it as an ES module. */
  isModule?: boolean;
}

export interface Run {
  state: InterpreterState;
  library: Library;
  process: Process;
  /** The interpreter's name, and what follows the script on its command line. */
  interpreter: string;
  args: Value[];
  /** Whether Node is given code, such as tsx, that changes how it loads files. */
  hasLoader?: boolean;
  /** Where the script lies, which is where Python looks for modules. */
  mainFolder?: string;
  unit: Unit;
  modules: Map<string, Value>;
  /** The clauses of each open `try`, outermost first. */
  tries: { catches: Catch[]; hasFinally: boolean }[];
  /** The error that a `catch` is handling. */
  handling?: Value;
  /** Callbacks that run after the main script, in the order of `turn`. */
  pending: { turn: number; run(): void }[];
  /** What else the libraries keep, such as `process.exitCode` and the variables that the script sets. */
  libraryState: Value & { kind: 'object' };
}

/** A table whose keys may each list several names. */
export function byName<Entry>(table: Record<string, Entry>): Map<string, Entry> {
  return new Map(
    Object.entries(table).flatMap(([names, entry]) => names.split(' ').map((name) => [name, entry] as const)),
  );
}
