// What an emitter hands to a condition or an action, which writes its own code with it.
import type { RuleView, SpecView } from '../views.ts';

export interface Writer {
  spec: SpecView;
  rule: RuleView;
  /** The runtime's function for a decision, such as `deny`. */
  decision(kind: string): string;
  /** A message as one expression, with its placeholders filled in when the hook runs. */
  message(text: string): string;
}

/** The variables in scope are `input`, `place` and `allow`. */
export interface NodeWriter extends Writer {
  /** A call of the definition's `nodeFunction`. */
  call(...code: string[]): string;
  literal(value: unknown): string;
  /** The same call for a function that runs the user's shell command. */
  callWithCommand(command: string, options?: object): string;
}

/** The variables in scope are `payload`, `place` and `ALLOW`. */
export interface PythonWriter extends Writer {
  /** Notes that the script needs this name from runtime/python, and gives it back. */
  use(name: string): string;
  call(name: string, ...code: string[]): string;
  literal(value: string | number | object): string;
  callWithCommand(name: string, command: string, ...code: string[]): string;
}

export interface BashWriter extends Writer {
  /** A call of a function in runtime/bash. It quotes the values. */
  call(name: string, ...values: (string | number)[]): string;
  callWithCommand(name: string, command: string, ...values: (string | number)[]): string;
}

/** The function that writes a language's code, or what the language lacks: it completes "has no support for …". */
type CodeOrRefusal<Argument, Given, Code> =
  // Declared as a method, so that definitions with different arguments fit in one table.
  { write(argument: Argument, writer: Given): Code }['write'] | { unsupported: string };

export interface ScriptCode<Argument, Code> {
  /** Its function, by its file in runtime/node. The build exports it to hooks, and `NodeWriter.call` calls it. */
  nodeFunction?: { name: string; module: string };
  /** Whether the Node hook's method has to be async for it. */
  isAsync?: true;
  node(argument: Argument, writer: NodeWriter): Code;
  python: CodeOrRefusal<Argument, PythonWriter, Code>;
  bash: CodeOrRefusal<Argument, BashWriter, Code>;
  /** For a language that has code, but not for this argument. */
  unsupported?(argument: Argument, language: 'python' | 'bash'): string | false | undefined;
}

interface Use<Code> {
  name: string;
  argument: unknown;
  definition: ScriptCode<unknown, Code>;
}

/** The code of a condition or an action. `languageFor` has already refused a spec that the language cannot express. */
export function codeOf<Code>(use: Use<Code>, language: 'python', writer: PythonWriter): Code;
export function codeOf<Code>(use: Use<Code>, language: 'bash', writer: BashWriter): Code;
export function codeOf<Code>(use: Use<Code>, language: 'python' | 'bash', writer: Writer): Code {
  const write = use.definition[language];
  if (typeof write !== 'function') throw new Error(`${use.name} is not supported in ${language}`);
  return write(use.argument, writer as PythonWriter & BashWriter);
}
