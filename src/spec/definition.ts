// What a file in conditions/ or actions/ says about its condition or action. `Argument` is its value in a spec.
import type { GenericSchema } from 'valibot';
import type { Place, ToolCall } from '../../runtime/node/place.ts';
import type { Case } from '../cases/case-schema.ts';
import type { DecisionKind } from '../claude/contract/decisions.ts';
import type { Handler, HandlerType } from '../claude/contract/handlers.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import type { Situation } from './derive/examples.ts';
import type { Job } from './jobs.ts';
import type { ScriptCode } from './languages/writer.ts';
import type { ConditionTraits, RuleView, SpecView } from './views.ts';

/** The wizard, as a definition's question sees it. */
export interface Asker {
  event: EventName;
  hasConditions: boolean;
  /** The user's request as a sentence, and the paths and commands that it names. */
  request: { sentence: string; paths: string[]; commands: string[] };
  text(message: string, example?: string, check?: (answer: string) => string | undefined): Promise<string>;
  list(what: string, initial: string[], example: string): Promise<string[]>;
  choose(message: string, values: string[], initial: string): Promise<string>;
}

interface Question<Argument> {
  /** Its place in the wizard's menu. */
  position: number;
  label: string;
  hint?: string;
  /** For an action: what it makes of the hook. `any` leaves that to the user's answers. Default: an assistant. */
  aim?: 'prevent' | 'context' | 'track' | 'any';
  /** Default: wherever it works. */
  isOffered?(event: EventName, hasConditions: boolean): boolean;
  ask(asker: Asker): Argument | Promise<Argument>;
}

interface Definition<Argument> {
  schema: GenericSchema<unknown, Argument>;
  /** For the manual and the JSON Schema. */
  about: string;
  /** A condition's words complete "when …". An action's are a verb phrase. */
  words(argument: Argument, event: EventName): string;
  /** Default: every event for a condition, and for an action those that take its decision and its handler. */
  worksAt?(event: EventName): boolean;
  /** What else is wrong with this use of it, each with its fix. */
  faults?(argument: Argument, rule: RuleView, spec: SpecView): (string | false | undefined)[];
  /** The tools that it is about, for the default matcher. */
  tools?: readonly string[];
  /** The user's shell command that it runs. */
  command?(argument: Argument): string;
  /** What it is about, for the warning that another hook already does this. */
  jobs?(argument: Argument): Job[];
  /** Without one, the wizard does not offer it. */
  question?: Question<Argument>;
}

/** Its code is an expression that gives the text that it found, or nothing. In Bash it is a command that sets `match`. */
export interface ConditionDefinition<Argument>
  extends Definition<Argument>,
    ScriptCode<Argument, string>,
    ConditionTraits {
  /** A rule's conditions are checked from low to high, so costly ones come last. `{match}` is from the last one. */
  order: number;
  /** What `{match}` then holds, in words. */
  finds: string;
  /** An example for the plan, in place of those words. */
  exampleMatch?(argument: Argument): string;
  /** The argument as all the other functions get it. */
  normalise?(argument: Argument): Argument;
  /** What makes it hold, or not hold; harmless even if it were run. Undefined if there is no such example. */
  example(argument: Argument, holds: boolean, event: EventName): Situation | undefined;
  /** The example's file, as used by a shell command. */
  shellExample?(file: string, content?: string): string;
  /** The check itself, on an example's payload. Default: `findUnlessAllowed`. */
  holdsFor?(payload: ToolCall, argument: Argument): boolean;
  /** Set on a condition under `not`. Its code is still that of the plain one. */
  isNegated?: true;
  /** Tools beyond the default matcher for which it can hold. */
  otherTools?: readonly string[];
  /** The payload field that it reads. */
  field?(argument: Argument): string;
  /** It holds only in a project that has one of these files. */
  markers?(argument: Argument): string[];
  /** Only if the spec's `allow` list applies: the check itself, to drop the cases that the list lets through. */
  findUnlessAllowed?(call: ToolCall, place: Place, argument: Argument, allow: string[]): string | undefined;
  /** Why it cannot run inside Claude Code, in words that follow "it". Absent if the payload is all that it needs. */
  needsProcess?(argument: Argument): string;
}

interface ActionFacts<Argument> extends Definition<Argument> {
  /** The decision that it gives Claude Code. */
  decision?: DecisionKind;
  /** The actions that come closest, for an event that does not take this one. */
  similar?: readonly string[];
  /** Its default timeout, if it needs longer than a guard. */
  seconds?: number;
  /** What each run costs besides starting the script, in words. */
  cost?: string;
  /** The text that Claude gets, for the plan. `match` is an example of `{match}`. */
  claudeReads?(argument: Argument, context: { spec: SpecView; event: EventName; match: string }): string | undefined;
  /** What a case needs in order to see the action, and what it then sees. */
  example(argument: Argument, rule: RuleView, spec: SpecView): { given?: Situation; expect: Case['expect'] };
  /** A situation in which the conditions hold and it still does nothing. */
  idleExample?: Situation;
  /** Whether it can run inside Claude Code, where there are no files and no child processes. */
  inProcess?: true;
  /** If its argument holds values that are sent or exported: what to do instead of writing a secret there. */
  secretAdvice?: string;
  /** Whether it is lost in an async hook, though it is no decision. */
  needsForeground?: true;
}

/** Its code is the statement, or the lines, that end the hook. */
export interface ScriptAction<Argument> extends ActionFacts<Argument>, ScriptCode<Argument, string | string[]> {
  handler?: undefined;
}

/** An action without a script: Claude Code carries it out from the settings. */
export interface HandlerAction<Argument> extends ActionFacts<Argument> {
  handler: Exclude<HandlerType, 'command'>;
  toHandler(argument: Argument, common: { timeout: number; onFailure?: 'block' | 'continue' }, at: EventName): Handler;
}
