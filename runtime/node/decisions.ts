import type { DECISIONS } from '../../src/claude/contract/decisions.ts';
import type { EventName, ExtraOutput } from '../../src/claude/contract/payloads.ts';
import type { ToolInput } from '../../src/claude/contract/tools.ts';

interface Said<Kind> {
  kind: Kind;
  text: string;
}

interface Context extends Said<'context'> {
  title?: string;
}

interface Rewrite {
  kind: 'rewrite';
  changes: ToolInput;
}

interface Extra<Fields> {
  kind: 'extra';
  fields: Fields;
}

type SaidKind = 'deny' | 'ask' | 'approve' | 'block' | 'blockOnce' | 'warn' | 'halt' | 'terminal';
type EachSaid<Kind> = Kind extends unknown ? Said<Kind> : never;

export type Decision = EachSaid<SaidKind> | Context | Rewrite | Extra<object>;

/** The decisions that Claude Code acts on at an event. Any other is a type error. */
export type DecisionAt<Event extends EventName> =
  | Extract<Decision, { kind: (typeof DECISIONS)[Event][number] | 'terminal' }>
  | (Event extends keyof ExtraOutput ? Extra<ExtraOutput[Event]> : never);

/** Refuses a tool call. Claude reads the reason, so say what to do instead. */
export function deny(reason: string): Said<'deny'> {
  return { kind: 'deny', text: reason };
}

/** Makes the user confirm. Where nobody can, as under `claude -p`, the call is refused. */
export function ask(reason: string): Said<'ask'> {
  return { kind: 'ask', text: reason };
}

/** Skips the permission prompt. For "no objection", return nothing instead. */
export function approve(reason: string = ''): Said<'approve'> {
  return { kind: 'approve', text: reason };
}

/** Changes these fields of the tool's input and keeps the others. It approves nothing. */
export function rewrite(changes: ToolInput): Rewrite {
  return { kind: 'rewrite', changes };
}

/** Gives Claude a section of text, tagged with the hook's name. On a stop event, the turn then goes on. */
export function context(text: string, title?: string): Context {
  return { kind: 'context', text, title };
}

/** Stops the event's action. After a tool call nothing is undone: Claude reads the reason. */
export function block(reason: string): Said<'block'> {
  return { kind: 'block', text: reason };
}

/** Makes Claude go on with this reason, unless a stop hook already has in this turn. */
export function blockOnce(reason: string): Said<'blockOnce'> {
  return { kind: 'blockOnce', text: reason };
}

/** Shows the user a message. Claude does not read it. */
export function warn(message: string): Said<'warn'> {
  return { kind: 'warn', text: message };
}

/** Ends the turn and shows the user why. It does not stop a tool call that is under way: add `deny`. */
export function halt(reason: string): Said<'halt'> {
  return { kind: 'halt', text: reason };
}

/** Has Claude Code write an escape sequence, such as a bell, to an interactive terminal. */
export function terminal(sequence: string): Said<'terminal'> {
  return { kind: 'terminal', text: sequence };
}

/** Sets the event's other output fields, such as `sessionTitle`, `watchPaths` or `worktreePath`. */
export function output<Fields extends ExtraOutput[keyof ExtraOutput]>(fields: Fields): Extra<Fields> {
  return { kind: 'extra', fields };
}
