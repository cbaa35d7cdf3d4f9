import type { Case } from '../../cases/case-schema.ts';
import { EVENT_NAMES, EVENTS, isToolEvent } from '../../claude/contract/events.ts';
import { EDIT_TOOLS, SHELL_TOOLS } from '../../claude/contract/tools.ts';
import { truncate } from '../../support/text.ts';
import { UserError } from '../../support/user-error.ts';
import { exactNames } from '../matchers.ts';
import { blocksOnFailure } from '../registrations.ts';
import {
  actionWords,
  type Condition,
  commandsOf,
  conditionWords,
  isScripted,
  needsFile,
  type ResolvedRule,
  rulesOf,
} from '../rules.ts';
import type { Spec } from '../schema.ts';
import { EXAMPLE_PLACE, type Situation, stubFor } from './examples.ts';
import { exampleCall, situationFor } from './situation.ts';

/** Whether the spec's `allow` list exempts the call that a derived or a recipe's case expects to be stopped. */
export function isExempt(spec: Spec, testCase: Case): boolean {
  const call = exampleCall(testCase);
  const { allow = [] } = spec;
  if (allow.length === 0) return false;
  const conditions = rulesOf(spec).flatMap((rule) => rule.conditions);
  return conditions.some(({ definition, argument }) => {
    const finds = (list: string[]): boolean =>
      definition.findUnlessAllowed?.(call, EXAMPLE_PLACE, argument, list) !== undefined;
    return finds([]) && !finds(allow);
  });
}

const TOOLS_WITH: Partial<Record<string, readonly string[]>> = {
  'tool_input.command': SHELL_TOOLS,
  'tool_input.file_path': ['Write', 'Edit', 'Read'],
};

/** The matcher names (usually tools) for which a condition can hold. Undefined means all. */
function namesFor({ definition, argument }: Condition, { event }: ResolvedRule): readonly string[] | undefined {
  const { tools, otherTools = [] } = definition;
  const field = definition.field?.(argument);
  if (field === 'tool_input.content') return EDIT_TOOLS;
  if (field === undefined) return isToolEvent(event) && tools ? [...tools, ...otherTools] : undefined;
  const dependsOnName = field.startsWith('tool_') || field === EVENTS[event].matcher?.field;
  return dependsOnName ? (TOOLS_WITH[field] ?? []) : undefined;
}

/** A copy of the rule for each name in its matcher on which it can act, so that a test fails if one is removed. */
function forEachName(rule: ResolvedRule): (ResolvedRule & { matcher: string })[] {
  const limits = [
    ...rule.conditions.map((condition) => namesFor(condition, rule)),
    rule.action.definition.tools,
    needsFile(rule) ? EDIT_TOOLS : undefined,
  ];
  const names = (!rule.if && rule.matcher && exactNames(rule.matcher)) || [];
  return names
    .filter((name) => limits.every((limit) => !limit || limit.includes(name)))
    .map((matcher) => ({ ...rule, matcher }));
}

/** The value in a case that the matcher is compared with, such as the tool's name. */
export function nameIn({ event, bash, write, edit, read, payload }: Case): unknown {
  const tool = Object.entries({ Bash: bash, Write: write, Edit: edit, Read: read }).find(
    ([, given]) => given !== undefined,
  );
  return payload?.[(event && EVENTS[event].matcher?.field) || 'tool_name'] ?? tool?.[0];
}

const SILENT = { silent: true } as const;

const LONGEST_SUBJECT = 40;

/** What a case is about, in a few words: its call, or else its conditions or event. */
function subjectOf(rule: ResolvedRule, { bash, write, edit, read, payload }: Situation): string {
  const input = (payload?.tool_input ?? {}) as Record<string, string | undefined>;
  const path = write ?? edit ?? read ?? input.file_path ?? input.notebook_path ?? input.path;
  const verb = read || payload?.tool_name === 'Read' || input.path ? 'reading' : 'writing';
  const command = (bash ?? input.command)?.replace(/^false && /, '');
  const call = command ?? (path && `${verb} ${path.replace('{project}/', '')}`);
  const marker = rule.conditions.flatMap(({ definition, argument }) => definition.markers?.(argument) ?? [])[0];
  if (call) return truncate(call, LONGEST_SUBJECT) + (marker ? ` beside ${marker}` : '');
  const conditions = conditionWords(rule) || rule.event;
  return conditions.length > LONGEST_SUBJECT ? `a match at ${rule.event}` : conditions;
}

/** `update` and `test` know a case by its name, so those that share one are numbered. */
function withOwnNames(cases: readonly Case[]): Case[] {
  return cases.map((each, at) => {
    const earlier = cases.slice(0, at).filter(({ name }) => name === each.name).length;
    return earlier > 0 ? { ...each, name: `${each.name} (${earlier + 1})` } : each;
  });
}

function actingCase(spec: Spec, rule: ResolvedRule): Case {
  const { given, expect } = rule.action.definition.example(rule.action.argument, rule, spec);
  const situation = situationFor(rule, given);
  if (!situation)
    throw new UserError(
      `${spec.name}: no example could be derived for "${conditionWords(rule)}". Add \`cases\` to the spec.`,
    );
  return { name: `${subjectOf(rule, situation)}: ${actionWords(rule)}`, ...situation, expect };
}

/** A situation in which the hook does nothing: its first rule does not apply, or it is not registered for the event. */
function situationLeftAlone(rules: readonly ResolvedRule[]): Situation {
  const [rule] = rules as [ResolvedRule];
  const { event, matcher, action, conditions } = rule;
  const { idleExample } = action.definition;
  if (idleExample) return { ...situationFor(rule, idleExample) };
  const turnedDown = conditions.map((_, index) => situationFor(rule, {}, index)).findLast(Boolean);
  if (turnedDown) return turnedDown;
  const { field, values = field === 'tool_name' ? ['Read', 'Bash'] : [] } = EVENTS[event].matcher ?? {};
  const names = rules.length === 1 && matcher ? exactNames(matcher) : undefined;
  const other = names && values.find((value) => !names.includes(value));
  if (field && other) return { event, payload: { [field]: other } };
  return {
    event: (['UserPromptSubmit', ...EVENT_NAMES] as const).find((name) => rules.every((each) => each.event !== name)),
  };
}

function silentCase(name: string, situation: Situation, rules: readonly ResolvedRule[]): Case {
  // The rules' commands should not run here. They are stubbed so that a broken hook cannot run them for real.
  const stubs = {
    ...Object.assign({}, ...rules.flatMap(commandsOf).map((command) => stubFor(command).stubs)),
    ...situation.stubs,
  };
  // `sh` starts every command, so it counts as unused only if the situation runs no command at all.
  const unused = Object.keys(stubs).filter(
    (program) => !situation.stubs?.[program] && !(program === 'sh' && situation.stubs),
  );
  return {
    name,
    ...situation,
    ...(Object.keys(stubs).length > 0 && { stubs }),
    expect: {
      ...SILENT,
      ...(unused.length > 0 && { ran: Object.fromEntries(unused.map((program) => [program, false])) }),
    },
  };
}

/** For each condition of a rule that is alone at its event, a case in which only that one does not hold. */
function nearMisses(rule: ResolvedRule, rules: readonly ResolvedRule[]): Case[] {
  const { event, conditions } = rule;
  // Two commands can share a stub, which then cannot answer for each.
  if (conditions.length < 2 || commandsOf(rule).length > 1) return [];
  if (rules.some((other) => other !== rule && other.event === event)) return [];
  return conditions.flatMap(({ definition, argument }, index) => {
    const situation = situationFor(rule, {}, index);
    return situation
      ? silentCase(`do nothing unless ${truncate(definition.words(argument, event), 80)}`, situation, rules)
      : [];
  });
}

/** One case that each rule acts on, one for each other name in its matcher, and some that the hook leaves alone. */
export function deriveCases(spec: Spec): Case[] {
  const rules = rulesOf(spec);
  const acting = rules.map((rule) => actingCase(spec, rule)).filter((each) => !isExempt(spec, each));
  for (const rule of rules.flatMap(forEachName)) {
    const more = actingCase(spec, rule);
    const isCovered = acting.some((each) => each.event === rule.event && nameIn(each) === nameIn(more));
    if (isCovered || more.todo || isExempt(spec, more)) continue;
    acting.push({ ...more, name: `${rule.matcher}, ${more.name}` });
  }
  const leftAlone = silentCase('leave other things alone', situationLeftAlone(rules), rules);
  const isNew = (miss: Case): boolean =>
    JSON.stringify({ ...miss, name: leftAlone.name }) !== JSON.stringify(leftAlone);
  return withOwnNames([...acting, ...rules.flatMap((rule) => nearMisses(rule, rules)).filter(isNew), leftAlone]);
}

function malformedCase(spec: Spec, rule: ResolvedRule): Case {
  const blocks = blocksOnFailure(spec, rule.event);
  // The matcher is Claude Code's business, so the case must still get past it.
  const { event, bash, write, edit, read, payload } = situationFor({ ...rule, conditions: [] }) ?? {};
  return {
    name: blocks ? 'block when the payload is malformed' : 'stay out of the way when the payload is malformed',
    ...{ event, bash, write, edit, read, payload },
    malformed: true,
    expect: blocks ? { verdict: 'block' } : SILENT,
  };
}

/** The spec's own cases, or else derived ones; and for a script, one with a malformed payload. */
export function casesOf(spec: Spec): Case[] {
  const cases = spec.cases?.length ? spec.cases : deriveCases(spec);
  const scripted = rulesOf(spec).find(isScripted);
  return scripted && !cases.some(({ malformed }) => malformed !== undefined)
    ? [...cases, malformedCase(spec, scripted)]
    : cases;
}
