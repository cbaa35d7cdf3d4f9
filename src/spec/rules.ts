import { hasTrait } from '../claude/contract/event-traits.ts';
import { EVENTS, isToolEvent } from '../claude/contract/events.ts';
import { parseRule } from '../claude/contract/if-rule.ts';
import { SESSION_END_MAX_TIMEOUT } from '../claude/contract/limits.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { EDIT_TOOLS } from '../claude/contract/tools.ts';
import { ACTIONS, type ActionName, type Actions } from './actions.ts';
import { CONDITION_NAMES, CONDITIONS, type ConditionName, type Conditions } from './conditions.ts';
import type { ScriptAction } from './definition.ts';
import type { Job } from './jobs.ts';
import { matcherAsPattern, unionOf } from './matchers.ts';
import { negated } from './negated.ts';
import { FILE } from './placeholders.ts';
import type { Spec, SpecRule } from './schema.ts';

/** A condition or an action as one rule uses it. */
type Use<Arguments, Definition> = {
  [Name in keyof Arguments]: { name: Name; argument: Arguments[Name] };
}[keyof Arguments] & { definition: Definition };
export type Condition = Use<Conditions, (typeof CONDITIONS)[ConditionName]>;
export type Action = Use<Actions, (typeof ACTIONS)[ActionName]>;

/** A rule with its defaults filled in and its conditions in the order of checking. */
export interface ResolvedRule {
  event: EventName;
  matcher?: string;
  if?: string;
  conditions: Condition[];
  action: Action;
}

export type ScriptRule = ResolvedRule & { action: { definition: ScriptAction<unknown> } };

/** What a script does at one event, and how it is registered there. */
export interface ScriptEntry {
  event: EventName;
  matcher?: string;
  if?: string;
  timeout: number;
  /** For a command that the script runs: short enough to leave it time to answer. */
  commandTimeout: number;
  rules: ScriptRule[];
}

const PRE_TOOL_USE_TIMEOUT = 10;

/** The shell commands that a rule runs. */
export function commandsOf({ conditions, action }: ResolvedRule): string[] {
  return [...conditions, action].flatMap(({ definition, argument }) => definition.command?.(argument) ?? []);
}

/** The text that a rule's action says. */
export function messageOf({ action: { definition, argument } }: ResolvedRule): string {
  return definition.decision && typeof argument === 'string' ? argument : '';
}

/** Whether one of the rule's commands has `{file}`. */
export function needsFile(rule: ResolvedRule): boolean {
  return commandsOf(rule).some((command) => command.includes(FILE));
}

function defaultMatcher(rule: ResolvedRule): string | undefined {
  if (!isToolEvent(rule.event)) return undefined;
  const plain = rule.conditions.filter(({ definition }) => !definition.isNegated);
  const tools = [...plain, rule.action].map(({ definition }) => definition.tools);
  if (needsFile(rule)) tools.push(EDIT_TOOLS);
  if (rule.if) tools.push([parseRule(rule.if).tool]);
  // A condition under `not` holds for every tool that it is not about, so it narrows only where nothing else does.
  if (!tools.some(Boolean)) tools.push(...rule.conditions.map(({ definition }) => definition.tools));
  const [first, ...others] = tools.filter((names) => names !== undefined);
  return first?.filter((tool) => others.every((names) => names.includes(tool))).join('|');
}

function conditionsOf(when: Partial<Conditions>): Condition[] {
  return CONDITION_NAMES.filter((name) => when[name] !== undefined).map((name) => {
    const definition = CONDITIONS[name];
    return { name, argument: definition.normalise?.(when[name]) ?? when[name], definition } as Condition;
  });
}

function resolveRule({ at, matcher, if: ifRule, when = {}, do: actions }: SpecRule): ResolvedRule {
  const [name, argument] = Object.entries(actions)[0] ?? [];
  const action = { name, argument, definition: ACTIONS[name as ActionName] } as Action;
  const negations = conditionsOf(when.not ?? {}).map((each) => ({ ...each, definition: negated(each.definition) }));
  const conditions = [...conditionsOf(when), ...negations].sort((a, b) => a.definition.order - b.definition.order);
  const rule: ResolvedRule = { event: at, if: ifRule, conditions, action };
  return { ...rule, matcher: matcher === '*' ? undefined : (matcher ?? defaultMatcher(rule)) };
}

export function rulesOf(spec: Spec): ResolvedRule[] {
  return spec.rules.map(resolveRule);
}

export function isScripted(rule: ResolvedRule): rule is ScriptRule {
  return rule.action.definition.handler === undefined;
}

function secondsFor(spec: Spec, rule: ResolvedRule): number {
  const isBeforeCall = hasTrait(rule.event, 'beforeEveryCall');
  // A check that a call waits for is often the project's tests, as a gate's is.
  const awaitsCheck = isBeforeCall && rule.conditions.some(({ name }) => name === 'fails' || name === 'failsBefore');
  if (commandsOf(rule).length > 0) return spec.purpose === 'gate' || awaitsCheck ? 300 : 30;
  const seconds = rule.action.definition.seconds ?? (spec.purpose === 'gate' ? 60 : 5);
  return isBeforeCall ? Math.min(seconds, PRE_TOOL_USE_TIMEOUT) : seconds;
}

/** The handler's timeout in seconds, for rules at one event. */
export function timeoutOf(spec: Spec, event: EventName, rules: readonly ResolvedRule[]): number {
  const seconds = spec.timeout ?? Math.max(...rules.map((rule) => secondsFor(spec, rule)));
  return hasTrait(event, 'endsSession') ? Math.min(seconds, SESSION_END_MAX_TIMEOUT) : seconds;
}

/** A script is registered once for an event, so a rule whose matcher is narrower has to check it itself. */
function narrowed(rule: ScriptRule, registered: string | undefined): ScriptRule {
  const field = EVENTS[rule.event].matcher?.field;
  const checksItself =
    rule.matcher === defaultMatcher(rule) && rule.conditions.some(({ definition }) => definition.parsesShell);
  if (!field || !rule.matcher || rule.matcher === registered || checksItself) return rule;
  const check = conditionsOf({ matches: { field, pattern: matcherAsPattern(rule.matcher) } });
  return { ...rule, conditions: [...check, ...rule.conditions] };
}

/** All that an emitter needs to know about a spec's rules. Empty for a hook without a script. */
export function scriptEntries(spec: Spec): ScriptEntry[] {
  const scripted = rulesOf(spec).filter(isScripted);
  return [...new Set(scripted.map(({ event }) => event))].map((event) => {
    const rules = scripted.filter((rule) => rule.event === event);
    const matcher = unionOf(rules.map((rule) => rule.matcher));
    const timeout = timeoutOf(spec, event, rules);
    return {
      event,
      matcher,
      if: rules[0]?.if,
      timeout,
      commandTimeout: Math.max(timeout - 2, timeout / 2),
      rules: rules.map((rule) => narrowed(rule, matcher)),
    };
  });
}

/** Whether any condition of the spec reads the `allow` list. */
export function usesAllow(spec: Spec): boolean {
  return rulesOf(spec).some(({ conditions }) => conditions.some(({ definition }) => definition.findUnlessAllowed));
}

/** What a rule looks for or does. */
export function jobsOf({ conditions, action }: ResolvedRule): Job[] {
  return [...conditions, action].flatMap(({ definition, argument }) => definition.jobs?.(argument) ?? []);
}

/** Completes "when …". Empty for a rule without conditions. */
export function conditionWords({ conditions, event }: ResolvedRule): string {
  return conditions.map(({ definition, argument }) => definition.words(argument, event)).join(' and ');
}

export function actionWords({ action, event }: ResolvedRule): string {
  return action.definition.words(action.argument, event);
}
