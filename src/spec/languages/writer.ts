// What an emitter hands to a condition or an action, which writes its own code with it.
import type { ScriptCode } from '../definition.ts';
import type { ResolvedRule } from '../rules.ts';
import type { Spec } from '../schema.ts';

export interface Writer {
  spec: Spec;
  rule: ResolvedRule;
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
