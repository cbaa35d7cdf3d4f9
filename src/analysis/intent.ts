// Tells a deliberate refusal from an error's exit, and a hook that can refuse from one that cannot.

import { EVENT_NAMES, EVENTS, payloadFields } from '../claude/contract/events.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import type { Severity } from '../validate/rule.ts';
import { type AnalysedHook, perHook } from './analyse.ts';
import { allEntries, answersOf, type PrintedAnswer, stdoutOf } from './answers.ts';
import type { Ending, Fact, Print } from './facts.ts';
import { alwaysWith, beyond, excludes, type Moment } from './flow.ts';
import { effectsOf, meansNo } from './meaning.ts';
import { hasUnaccountedRefusal } from './unaccounted.ts';
import { type BranchCondition, type Tag, wording } from './values.ts';

/** The last test on the way to a moment that says something about why it happens. */
export const causeOf = ({ when }: Moment): BranchCondition | undefined =>
  when.findLast(({ sense, implied }) => sense !== 'other' && !implied);

export const dependsOn = ({ when }: Moment, tag: Tag): boolean => when.some(({ from }) => from.includes(tag));

/** Whether it happens only when something from a source matches, so that it never does if that source is empty. */
export const needsMatchOn = ({ when }: Moment, isSource: (tag: Tag) => boolean): boolean =>
  when.some(({ sense, from }) => sense === 'match' && from.some(isSource));

/** Whether a test looks at what the call or the prompt holds, not just at its kind. */
export const isAboutContent = ({ from }: BranchCondition): boolean =>
  from.some((tag) => /^(payload(?!\.(tool_name|hook_event_name))|reread|argv|env\.)/.test(tag));

const KNOWN_FIELDS = new Set(EVENT_NAMES.flatMap(payloadFields));
const FLAGS = /^(stop_hook_active|agent_id|agent_type)$/;

/** Whether a test is about what a sound payload lacks: a flag, or another agent's fields. */
function isAboutUnusualFields({ from }: BranchCondition): boolean {
  const names = from.flatMap((tag) => /^payload\.(\w+)/.exec(tag)?.[1] ?? []);
  return names.some((name) => FLAGS.test(name)) || (names.length > 0 && !names.some((name) => KNOWN_FIELDS.has(name)));
}

/** Whether it happens because something broke or is missing. */
export function isOnTrouble(moment: Moment): boolean {
  const cause = causeOf(moment);
  return (
    cause?.sense === 'error' ||
    (cause?.sense === 'absent' && !cause.from.includes('file') && !isAboutUnusualFields(cause))
  );
}

const REFUSAL =
  /\b(block(ed|ing)\b|block:|den(y|ied|ying)\b|forbid|refus|prohibit|reject|disallow|not (be )?(allowed|permitted)|(is|are)(n't allowed| disabled)|protected|off.limits|(cannot|can't|may not|must not|do not|don't|never) (\w+ly )?(edit|modify|commit|push|write|delete|run|use|read|touch|access|stop|finish))|🚫|⛔|🛑/i;
const NO_REFUSAL =
  /\b(warn(ing)?\b|non-?blocking|(not|never|without|no|nothing|isn't) (\w+ )?(block|den|protected)|would\b|unblock|permission denied|allowing|bypass|skipp|advisory|dry.run|checking|passed)/i;

/** Whether a message says that something is refused. */
export const soundsLikeRefusal = (text: string): boolean => REFUSAL.test(text) && !NO_REFUSAL.test(text);
export const soundsHarmless = (text: string): boolean => NO_REFUSAL.test(text);

/** What is printed on the way to a moment, since the last test before it. */
export function printsWith({ facts }: AnalysedHook, moment: Moment): Print[] {
  const cause = causeOf(moment);
  const followsCause = ({ when }: Print): boolean => !cause || beyond([cause], when).length === 0;
  return facts.prints.filter(
    (print) =>
      print.to !== 'file' &&
      print.time < moment.time &&
      followsCause(print) &&
      !excludes(print.when, moment.when) &&
      (cause !== undefined || alwaysWith(print, moment)),
  );
}

export const wordsWith = (hook: AnalysedHook, moment: Moment): string =>
  printsWith(hook, moment)
    .map(({ value }) => wording(value))
    .join(' ');

/** Whether the host turns every failure of this hook into a block. */
export function failsClosed({ handler, event }: AnalysedHook): boolean {
  return event.startsWith('Worktree') || (handler.onFailure === 'block' && !EVENTS[event].ignoresOnFailure);
}

/** Whether exit 2 does anything for Claude on an event. */
export const heedsExitTwo = (event: EventName): boolean =>
  EVENTS[event].exit2.stops || EVENTS[event].exit2.reader === 'claude';

export const canPrevent = (event: EventName): boolean => EVENTS[event].exit2.stops || event === 'PermissionRequest';

const stopsWith = (hook: AnalysedHook, { code }: Ending): boolean =>
  code === 2 ? heedsExitTwo(hook.event) : code !== 0 && failsClosed(hook);

/** The ways in which the hook says no that the host acts on, apart from those that follow an error. */
export const refusalsOf = perHook((hook): Fact[] => {
  const exits = hook.facts.endings
    .filter((ending) => stopsWith(hook, ending))
    .map((ending) => ({ at: hook.at, ...(ending.exit ?? ending) }));
  const answers = answersOf(hook).filter((answer) =>
    effectsOf(answer, hook.event).some((effect) => effect === 'block' || effect === 'ask'),
  );
  return [...exits, ...answers.map(({ print }) => print)].filter((moment) => !isOnTrouble(moment));
});

/** Whether something that could not be followed may be a refusal. */
export const hasUnclearAnswer = perHook(
  (hook): boolean =>
    hook.facts.hasUnseenCode ||
    hook.facts.endings.some(({ code, exit }) => code === undefined && !exit?.command?.tested) ||
    stdoutOf(hook).some(({ is }) => is === 'unclear'),
);

/** Whether it is certain that the hook never refuses anything on purpose. */
export const neverRefuses = (hook: AnalysedHook): boolean =>
  refusalsOf(hook).length === 0 && !hasUnclearAnswer(hook) && !hasUnaccountedRefusal(hook);

/** The ways in which the handler can end after a moment. */
export const endingsAfter = ({ facts }: AnalysedHook, moment: Moment): Ending[] =>
  facts.endings.filter(
    ({ when, exit }) =>
      !excludes(when, moment.when) && !(exit && (exit.time < moment.time || excludes(exit.when, moment.when))),
  );

/** Whether the exit code refuses whenever this has happened, so that nothing printed is needed for it. */
export function endsInRefusal(hook: AnalysedHook, moment: Moment): boolean {
  const endings = endingsAfter(hook, moment).filter((ending) => stopsWith(hook, ending));
  return endings.some(
    (ending) =>
      beyond(
        moment.when.filter(({ implied, sense }) => !implied && sense !== 'other'),
        (ending.exit ?? ending).when,
      ).length === 0,
  );
}

/** How much it matters that the host drops or rejects some of an answer. */
export function severityOfLoss(hook: AnalysedHook, answer: PrintedAnswer): Severity {
  if (endsInRefusal(hook, answer.print) || isOnTrouble(answer.print)) return 'info';
  const effects = effectsOf(answer, hook.event);
  if (meansNo(answer))
    return effects.includes('block') || effects.includes('ask') ? 'info' : neverRefuses(hook) ? 'error' : 'warning';
  if (!allEntries(answer).some(({ key }) => /context/i.test(key)))
    return effects.length > 0 || refusalsOf(hook).length > 0 ? 'info' : 'warning';
  const informs = answersOf(hook).some((one) => effectsOf(one, hook.event).includes('context'));
  return informs ? 'info' : neverRefuses(hook) ? 'error' : 'warning';
}
