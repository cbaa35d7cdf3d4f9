import { parseMatcher } from '../claude/contract/matcher.ts';

/** The names in a matcher, or undefined if Claude Code reads it as a regular expression. */
export function exactNames(matcher: string): string[] | undefined {
  const parsed = parseMatcher(matcher, 'PreToolUse');
  return parsed.kind === 'names' ? parsed.names : undefined;
}

export function matcherAsPattern(matcher: string): string {
  const names = exactNames(matcher);
  return names ? `^(${names.join('|')})$` : matcher;
}

/** One matcher that takes whatever any of these does. Undefined means everything. */
export function unionOf(matchers: readonly (string | undefined)[]): string | undefined {
  const distinct = [...new Set(matchers)];
  if (distinct.length === 1) return distinct[0];
  if (!distinct.every((matcher) => matcher !== undefined)) return undefined;
  const names = distinct.map(exactNames);
  return names.every(Boolean) ? [...new Set(names.flat())].join('|') : distinct.map(matcherAsPattern).join('|');
}

/** A regular expression that matches just this text. */
export const escapedPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
