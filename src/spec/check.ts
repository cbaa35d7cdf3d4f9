import { hasTrait } from '../claude/contract/event-traits.ts';
import { EVENT_NAMES, EVENTS, payloadFields } from '../claude/contract/events.ts';
import { joinedRules, PATTERN_SUBJECTS, parseRule } from '../claude/contract/if-rule.ts';
import { matches } from '../claude/contract/matcher.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { didYouMean } from '../support/closest.ts';
import { parseDocument } from '../support/parse-document.ts';
import { MEGABYTE, readText } from '../support/read-text.ts';
import { UserError } from '../support/user-error.ts';
import { ACTIONS, type ActionName, worksAt } from './actions.ts';
import { canStop } from './can-stop.ts';
import { placeholderFaults, withVersion } from './check-placeholders.ts';
import { reachFaults } from './check-reach.ts';
import { exactNames } from './matchers.ts';
import { FILE } from './placeholders.ts';
import { isScripted, needsFile, type ResolvedRule, rulesOf } from './rules.ts';
import { type Spec, specSchema } from './schema.ts';
import { patternFault } from './value-schemas.ts';

/** The common events: only these are suggested when a rule's own event does not fit. */
const EVERYDAY: EventName[] = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PermissionRequest',
  'PostToolUse',
  'Stop',
  'SessionEnd',
];

function byNearness(event: EventName): EventName[] {
  const distance = (other: EventName): number => Math.abs(EVENT_NAMES.indexOf(other) - EVENT_NAMES.indexOf(event));
  return [event, ...EVERYDAY.toSorted((a, b) => distance(a) - distance(b))];
}

/** A suggestion, as "ACTION at EVENT": this action or a similar one, at the nearest event that takes it. */
function nearestThatWorks(name: ActionName, event: EventName): string {
  const wantsToStop = name === 'deny' || name === 'ask';
  const pairs = byNearness(event)
    .filter((at) => !wantsToStop || canStop(at))
    .flatMap((at) =>
      [name, ...((ACTIONS[name].similar ?? []) as ActionName[])]
        .filter((action) => worksAt(action, at))
        .map((action) => `${action} at ${at}`),
    );
  return pairs[0] ?? '';
}

function* matcherFaults({ event, matcher }: ResolvedRule): Generator<string | undefined> {
  const facts = EVENTS[event].matcher;
  if (matcher === '') yield 'no tool meets all of its conditions. Split it into two rules.';
  if (hasTrait(event, 'watchesFiles') && !matcher)
    yield 'FileChanged watches only the files that its matcher names. Add one, such as .envrc.';
  if (!matcher) return;
  if (!facts) yield `${event} ignores a matcher. Remove it, and use a \`matches\` condition to narrow the rule.`;
  yield patternFault(matcher);
  const { values } = facts ?? {};
  const unknown = values && exactNames(matcher)?.find((name) => !values.includes(name));
  if (unknown) yield `${event} never has "${unknown}". Its matcher takes ${values.join(', ')}.`;
}

function* ifFaults(rule: ResolvedRule): Generator<string> {
  const { event, matcher, conditions, action } = rule;
  if (!rule.if) return;
  const { tool, pattern } = parseRule(rule.if);
  const subject = PATTERN_SUBJECTS.get(tool);
  if (!EVENTS[event].ifRule) yield `a handler with an \`if\` never runs at ${event}. Use a \`matches\` condition.`;
  else if (joinedRules(rule.if).length > 1 || !/^[\w-]+$/.test(tool))
    yield '`if` takes one permission rule, such as Bash(git *). For several, use `when`.';
  else if (matcher && !matches(matcher, event, tool))
    yield `\`if\` names ${tool}, which the matcher does not take. Remove the matcher.`;
  else if (pattern && !subject) yield `an \`if\` with a pattern never matches ${tool}. Use a \`matches\` condition.`;
  else if (pattern && subject?.as === 'command' && conditions.length === 0 && action.definition.decision)
    yield `Claude Code also starts the hook for commands that it cannot judge, so \`if\` alone would act on those too. Add \`when: {runs: [${JSON.stringify(pattern.replace(/[ :]?\*$/, ''))}]}\`.`;
}

function* conditionFaults(spec: Spec, rule: ResolvedRule): Generator<string | false | undefined> {
  const { event, conditions } = rule;
  for (const { name, argument, definition } of conditions) {
    const { worksAt: fits = () => true } = definition;
    if (!fits(event))
      yield `${event} has nothing for \`${name}\` to look at. The nearest event that does is ${byNearness(event).find(fits)}.`;
    yield* definition.faults?.(argument, rule, spec) ?? [];
    if (name === 'once' && definition.isNegated) yield '`once` cannot stand under `not`. Move it out.';
    const top = definition.field?.(argument).split('.')[0];
    const known = payloadFields(event);
    if (top && !known.includes(top))
      yield `the payload of ${event} has no field ${top}.${didYouMean(top, known) || ` It has ${known.join(', ')}.`}`;
  }
  const namesFile = ['tool_input', 'file_path'].some((field) => payloadFields(event).includes(field));
  if (!namesFile && needsFile(rule)) yield `${event} names no file for ${FILE}. Use PostToolUse, or remove it.`;
}

function* actionFaults(spec: Spec, rule: ResolvedRule): Generator<string | false | undefined> {
  const { event, conditions, action } = rule;
  const { name, argument, definition } = action;
  if (!worksAt(name, event))
    yield `${name} does not work at ${event}. The nearest that does is ${nearestThatWorks(name, event)}.`;
  if (!isScripted(rule) && conditions.length > 0)
    yield `${name} runs no script that could check \`when\`. Narrow it with a matcher.`;
  yield* definition.faults?.(argument, rule, spec) ?? [];
  if (spec.async && (definition.decision || definition.needsForeground || definition.handler))
    yield `${name} does not work in the background. Remove async.`;
}

function* orderFaults(rule: ResolvedRule, earlier: readonly ResolvedRule[]): Generator<string> {
  const rivals = isScripted(rule) ? earlier.filter((other) => other.event === rule.event && isScripted(other)) : [];
  if (rivals.some((other) => other.if !== rule.if))
    yield `rules at ${rule.event} share one handler, and so one \`if\`. Make it a hook of its own.`;
  if (rivals.some(({ conditions, matcher }) => conditions.length === 0 && (!matcher || matcher === rule.matcher))) {
    yield `an earlier rule at ${rule.event} always acts, so this one never would. Make it a hook of its own.`;
  }
  if (hasTrait(rule.event, 'watchesFiles') && rivals.some(({ matcher }) => matcher !== rule.matcher))
    yield 'rules at FileChanged must share one matcher. Make it a hook of its own.';
}

function* purposeFaults({ purpose, async }: Spec, rules: readonly ResolvedRule[]): Generator<string> {
  const [{ event }] = rules as [ResolvedRule];
  if ((purpose === 'enforce' || purpose === 'gate') && !rules.some((rule) => canStop(rule.event))) {
    yield `${event} cannot prevent anything, so the purpose cannot be ${purpose}. The nearest event that can is ${byNearness(event).find(canStop)}; or choose assist.`;
  }
  if (async && purpose !== 'track') yield 'only a hook whose purpose is track can be async.';
}

/** Refuses a spec that Claude Code would not act on as written, and names the nearest thing that works. */
export function checkSpec(spec: Spec, moreFaults: (rule: ResolvedRule) => (string | undefined)[] = () => []): void {
  const rules = rulesOf(spec);
  const ofRules = rules.flatMap((rule, index) =>
    [
      ...actionFaults(spec, rule),
      ...conditionFaults(spec, rule),
      ...matcherFaults(rule),
      ...ifFaults(rule),
      ...placeholderFaults(spec, rule),
      ...orderFaults(rule, rules.slice(0, index)),
      ...moreFaults(rule),
    ]
      .filter((fault) => typeof fault === 'string')
      .map((fault) => (rules.length > 1 ? `rule ${index + 1}: ${fault}` : fault)),
  );
  const faults = ofRules.length > 0 ? ofRules : [...purposeFaults(spec, rules)];
  if (faults.length > 0) throw new UserError(faults.map((fault) => `${spec.name}: ${fault}`).join('\n'));
}

/** Reads and checks a spec in YAML or JSON. `-` is stdin. */
export function readSpec(file: string): Spec {
  const label = file === '-' ? 'stdin' : file;
  const spec = withVersion(parseDocument(label, readText(file, MEGABYTE), specSchema));
  try {
    // Only here, so that an installed hook with such a rule can still be updated.
    checkSpec(spec, reachFaults);
  } catch (error) {
    throw error instanceof UserError ? new UserError(error.message.replace(/^/gm, () => `${label}: `)) : error;
  }
  return spec;
}
