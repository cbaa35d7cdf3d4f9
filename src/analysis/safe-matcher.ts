import { matches } from '../claude/contract/matcher.ts';
import type { EventName } from '../claude/contract/payloads.ts';

/** A stranger's expression with repeats inside repeats, or very many, can backtrack for years on one short name. */
export function isSafeToTry(source: string): boolean {
  return (
    !/\)[*+{]/.test(source) &&
    source.split('|').every((part) => part.split(/[*+?{]/).length <= 6) &&
    source.split('(').length <= 8
  );
}

/** Whether a group fires for `subject`. An expression that is not safe to try counts as a match. */
export function mayMatch(matcher: string | undefined, event: EventName, subject: string): boolean {
  return !isSafeToTry(matcher ?? '') || matches(matcher, event, subject);
}
