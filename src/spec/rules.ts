import { EVENTS, isToolEvent } from '../claude/contract/events.ts';
import { SESSION_END_MAX_TIMEOUT } from '../claude/contract/limits.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { EDIT_TOOLS } from '../claude/contract/tools.ts';
import { ACTIONS, type ActionName } from './actions.ts';
import { FILE } from './command-line.ts';
import { CONDITIONS, type ConditionName } from './conditions.ts';
import { matcherAsPattern, unionOf } from './matchers.ts';
import type { Actions, Conditions, Spec, SpecRule } from './schema.ts';

export type Condition = { [Name in ConditionName]: { name: Name; argument: Conditions[Name] } }[ConditionName];
export type Action = { [Name in ActionName]: { name: Name; argument: Actions[Name] } }[ActionName];

/** A rule with its defaults filled in and its conditions in the order of checking. */
export interface ResolvedRule {
  event: EventName;
  matcher?: string;
  conditions: Condition[];
  action: Action;
}

/** What a script does at one event, and how it is registered there. */
export interface ScriptEntry {
  event: EventName;
  matcher?: string;
  timeout: number;
  /** For a command that the script runs: short enough to leave it time to answer. */
  commandTimeout: number;
  steps: ResolvedRule[];
}

export const MATCH = '{match}';
const PRE_TOOL_USE_TIMEOUT = 10;

/** `*.{ts,js}` as two globs: .gitignore's grammar has no braces, so it would match nothing. */
function withoutBraces(glob: string): string[] {
  const [group, choices] = glob.match(/\{([^{}]*,[^{}]*)\}/) ?? [];
  return group && choices
    ? choices.split(',').flatMap((choice) => withoutBraces(glob.replace(group, () => choice)))
    : [glob];
}

/** The shell commands that a step runs. */
export function commandsOf({ conditions, action }: Pick<ResolvedRule, 'conditions' | 'action'>): string[] {
  return [...conditions, action].flatMap(({ name, argument }) => {
    if (name === 'fails') return argument.command;
    return name === 'prints' || name === 'run' ? argument : [];
  });
}

function defaultMatcher(step: ResolvedRule): string | undefined {
  if (!isToolEvent(step.event)) return undefined;
  const tools = [...step.conditions.map(({ name }) => CONDITIONS[name].tools), ACTIONS[step.action.name].tools];
  if (commandsOf(step).some((command) => command.includes(FILE))) tools.push(EDIT_TOOLS);
  const [first, ...others] = tools.filter((names) => names !== undefined);
  return first?.filter((tool) => others.every((names) => names.includes(tool))).join('|');
}

function stepOf({ at, matcher, when = {}, do: actions }: SpecRule): ResolvedRule {
  const conditions = (Object.keys(CONDITIONS) as ConditionName[]).flatMap((name) => {
    const isGlobs = name === 'path' || name === 'writes' || name === 'reads';
    const argument = isGlobs ? when[name]?.flatMap(withoutBraces) : when[name];
    return argument === undefined ? [] : ({ name, argument } as Condition);
  });
  const [name, argument] = Object.entries(actions)[0] ?? [];
  const step: ResolvedRule = { event: at, conditions, action: { name, argument } as Action };
  return { ...step, matcher: matcher === '*' ? undefined : (matcher ?? defaultMatcher(step)) };
}

export function rulesOf(spec: Spec): ResolvedRule[] {
  return spec.rules.map(stepOf);
}

export function isScripted({ action }: ResolvedRule): boolean {
  return ACTIONS[action.name].handler === undefined;
}

function secondsFor(spec: Spec, step: ResolvedRule): number {
  if (commandsOf(step).length > 0) return spec.purpose === 'gate' ? 300 : 30;
  const slower: Partial<Record<ActionName, number>> = {
    gitContext: 10,
    notify: 10,
    summarise: 10,
    saveContext: 10,
    http: 10,
    mcp: 10,
    prompt: 30,
    agent: 120,
  };
  return slower[step.action.name] ?? (spec.purpose === 'gate' ? 60 : 5);
}

/** The handler's timeout in seconds, for steps at one event. */
export function timeoutOf(spec: Spec, event: EventName, steps: readonly ResolvedRule[]): number {
  const fitting = Math.max(...steps.map((step) => secondsFor(spec, step)));
  const seconds = spec.timeout ?? (event === 'PreToolUse' ? Math.min(fitting, PRE_TOOL_USE_TIMEOUT) : fitting);
  return event === 'SessionEnd' ? Math.min(seconds, SESSION_END_MAX_TIMEOUT) : seconds;
}

/** A script is registered once for an event, so a step whose matcher is narrower has to check it itself. */
function narrowed(step: ResolvedRule, registered: string | undefined): ResolvedRule {
  const field = EVENTS[step.event].matcher?.field;
  const checksItself =
    step.matcher === defaultMatcher(step) && step.conditions.some(({ name }) => CONDITIONS[name].parsesShell);
  if (!field || !step.matcher || step.matcher === registered || checksItself) return step;
  const check: Condition = { name: 'matches', argument: { field, pattern: matcherAsPattern(step.matcher) } };
  return { ...step, conditions: [check, ...step.conditions] };
}

/** All that an emitter needs to know about a spec's rules. Empty for a hook without a script. */
export function scriptEntries(spec: Spec): ScriptEntry[] {
  const scripted = rulesOf(spec).filter(isScripted);
  return [...new Set(scripted.map(({ event }) => event))].map((event) => {
    const steps = scripted.filter((step) => step.event === event);
    const matcher = unionOf(steps.map((step) => step.matcher));
    const timeout = timeoutOf(spec, event, steps);
    return {
      event,
      matcher,
      timeout,
      commandTimeout: Math.max(timeout - 2, timeout / 2),
      steps: steps.map((step) => narrowed(step, matcher)),
    };
  });
}

/** Whether any condition of the spec reads the `allow` list. */
export function usesAllow(spec: Spec): boolean {
  return rulesOf(spec).some(({ conditions }) => conditions.some(({ name }) => CONDITIONS[name].takesAllow));
}

/** The host repeats a blocked prompt on the screen, secret and all, unless it is told not to. */
export function hidesPrompt({ event, conditions, action }: ResolvedRule): boolean {
  return action.name === 'block' && !isToolEvent(event) && conditions.some(({ name }) => name === 'secret');
}
