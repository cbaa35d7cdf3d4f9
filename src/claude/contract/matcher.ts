import { EVENTS } from './events.ts';
import type { EventName } from './payloads.ts';
import { currentToolName, formerToolNames } from './tools.ts';

/** How Claude Code reads a matcher's text. */
export type Matcher =
  | { kind: 'all' }
  /** Exact and case-sensitive, as written: an old tool name is not yet replaced. */
  | { kind: 'names'; names: string[] }
  /** Not anchored. */
  | { kind: 'regex'; regex: RegExp }
  /** A broken regular expression, which matches nothing. */
  | { kind: 'invalid'; error: string };

/** On these events a space, comma or hyphen makes the matcher a regular expression. */
const PLAIN_NAMES_ONLY: readonly EventName[] = ['FileChanged', 'StopFailure'];

export function parseMatcher(text: string | undefined, event: EventName): Matcher {
  if (!text || text === '*') return { kind: 'all' };
  const nameList = PLAIN_NAMES_ONLY.includes(event) ? /^[\w|]+$/ : /^[\w|, -]+$/;
  if (nameList.test(text)) {
    const names = text.split(/[|,]/).map((name) => name.trim());
    return { kind: 'names', names: names.filter(Boolean) };
  }
  try {
    return { kind: 'regex', regex: new RegExp(text) };
  } catch (error) {
    return { kind: 'invalid', error: (error as Error).message };
  }
}

/** What the event's matchers are tested against. Without it, Claude Code ignores them. */
export function matcherSubject(event: EventName, payload: Readonly<Record<string, unknown>>): string | undefined {
  const field = EVENTS[event].matcher?.field;
  const value = field && payload[field];
  if (typeof value !== 'string' || value === '') return undefined;
  return event === 'FileChanged' ? value.split(/[\\/]/).pop() : value;
}

/** Whether a group with this matcher fires for `subject`. */
export function matches(text: string | undefined, event: EventName, subject: string | undefined): boolean {
  if (subject === undefined || !EVENTS[event].matcher) return true;
  const matcher = parseMatcher(text, event);
  if (matcher.kind === 'names') return matcher.names.some((name) => currentToolName(name) === subject);
  if (matcher.kind === 'regex') return [subject, ...formerToolNames(subject)].some((name) => matcher.regex.test(name));
  return matcher.kind === 'all';
}
