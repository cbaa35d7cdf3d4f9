// Tells a deliberate refusal from an error's exit, and a hook that can refuse from one that cannot.

import { hasTrait } from '../claude/contract/event-traits.ts';
import { EVENT_NAMES, EVENTS, payloadFields } from '../claude/contract/events.ts';
import type { EventName } from '../claude/contract/payloads.ts';
import { type AnalysedHook, perHook } from './analyse-handlers.ts';
import { effectsOf } from './answer-effects.ts';
import { alwaysHappensWith, excludes, unsettled } from './control-flow.ts';
import type { Ending, ExecutionPoint, Fact, Print } from './facts.ts';
import { answersOf, stdoutOf } from './printed-output.ts';
import { hasUnreachedRefusal } from './unreached-refusals.ts';
import { type BranchCondition, knownText, type Tag } from './values.ts';

/** The innermost branch condition that explains why execution reaches this point. */
export const causeOf = ({ when }: ExecutionPoint): BranchCondition | undefined =>
  when.findLast(({ sense, implied }) => sense !== 'other' && !implied);

export const dependsOn = ({ when }: ExecutionPoint, tag: Tag): boolean => when.some(({ from }) => from.includes(tag));

/** Whether it happens only when something from a source matches, so that it never does if that source is empty. */
export const needsMatchOn = ({ when }: ExecutionPoint, isSource: (tag: Tag) => boolean): boolean =>
  when.some(({ sense, from }) => sense === 'match' && from.some(isSource));

/** Whether a test looks at what the call or the prompt holds, not just at its kind. */
export const isAboutContent = ({ from }: BranchCondition): boolean =>
  from.some((tag) => /^(payload(?!\.(tool_name|hook_event_name))|reread|argv|env\.)/.test(tag));

const KNOWN_FIELDS = new Set(EVENT_NAMES.flatMap(payloadFields));
const FLAGS = /^(stop_hook_active|agent_id|agent_type)$/;

/** Whether a test reads fields that a valid payload may lack: an optional flag, or another agent's fields. */
function isAboutUnusualFields({ from }: BranchCondition): boolean {
  const names = from.flatMap((tag) => /^payload\.(\w+)/.exec(tag)?.[1] ?? []);
  return names.some((name) => FLAGS.test(name)) || (names.length > 0 && !names.some((name) => KNOWN_FIELDS.has(name)));
}

/** Whether it happens because something broke or is missing. */
export function isOnErrorPath(point: ExecutionPoint): boolean {
  const cause = causeOf(point);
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

/** What is printed on the way to a point, since the last test before it. */
export function printsBefore({ facts }: AnalysedHook, point: ExecutionPoint): Print[] {
  const cause = causeOf(point);
  const followsCause = ({ when }: Print): boolean => !cause || unsettled([cause], when).length === 0;
  return facts.prints.filter(
    (print) =>
      print.to !== 'file' &&
      print.time < point.time &&
      followsCause(print) &&
      !excludes(print.when, point.when) &&
      (cause !== undefined || alwaysHappensWith(print, point)),
  );
}

export const textPrintedBefore = (hook: AnalysedHook, point: ExecutionPoint): string =>
  printsBefore(hook, point)
    .map(({ value }) => knownText(value))
    .join(' ');

/** Whether Claude Code turns every failure of this hook into a block. */
export function failsClosed({ handler, event }: AnalysedHook): boolean {
  return hasTrait(event, 'blocksOnFailure') || (handler.onFailure === 'block' && !EVENTS[event].ignoresOnFailure);
}

/** Whether exit 2 does anything for Claude on an event. */
export const heedsExitTwo = (event: EventName): boolean =>
  EVENTS[event].exit2.stops || EVENTS[event].exit2.reader === 'claude';

const stopsWith = (hook: AnalysedHook, { code }: Ending): boolean =>
  code === 2 ? heedsExitTwo(hook.event) : code !== 0 && failsClosed(hook);

/** The exits and answers that make Claude Code block or ask, apart from those that follow an error. */
export const refusalsOf = perHook((hook): Fact[] => {
  const exits = hook.facts.endings
    .filter((ending) => stopsWith(hook, ending))
    .map((ending) => ({ at: hook.at, ...(ending.exit ?? ending) }));
  const answers = answersOf(hook).filter((answer) =>
    effectsOf(answer, hook.event).some((effect) => effect === 'block' || effect === 'ask'),
  );
  return [...exits, ...answers.map(({ print }) => print)].filter((point) => !isOnErrorPath(point));
});

/** Whether something that could not be followed may be a refusal. */
export const hasUnclearAnswer = perHook(
  (hook): boolean =>
    hook.facts.ranUnknownCode ||
    hook.facts.endings.some(({ code, exit }) => code === undefined && !exit?.command?.tested) ||
    stdoutOf(hook).some(({ is }) => is === 'unclear'),
);

/** Whether it is certain that the hook never refuses anything on purpose. */
export const neverRefuses = (hook: AnalysedHook): boolean =>
  refusalsOf(hook).length === 0 && !hasUnclearAnswer(hook) && !hasUnreachedRefusal(hook);

/** The ways in which the handler can end after a point. */
export const endingsAfter = ({ facts }: AnalysedHook, point: ExecutionPoint): Ending[] =>
  facts.endings.filter(
    ({ when, exit }) =>
      !excludes(when, point.when) && !(exit && (exit.time < point.time || excludes(exit.when, point.when))),
  );

/** Whether the exit code refuses whenever this has happened, so that nothing printed is needed for it. */
export function endsInRefusal(hook: AnalysedHook, point: ExecutionPoint): boolean {
  const endings = endingsAfter(hook, point).filter((ending) => stopsWith(hook, ending));
  return endings.some(
    (ending) =>
      unsettled(
        point.when.filter(({ implied, sense }) => !implied && sense !== 'other'),
        (ending.exit ?? ending).when,
      ).length === 0,
  );
}
