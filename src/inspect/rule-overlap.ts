import { isSafeToTry } from '../analysis/safe-matcher.ts';
import type { ConfiguredHandler, PermissionRule } from '../claude/config/model.ts';
import { hasTrait } from '../claude/contract/event-traits.ts';
import { PATTERN_SUBJECTS, parseRule } from '../claude/contract/if-rule.ts';
import { matches, parseMatcher } from '../claude/contract/matcher.ts';
import { EDIT_TOOLS } from '../claude/contract/tools.ts';

/** Whether some text could fit both patterns, judged by what stands before their first and after their last wildcard. */
export function mayMeet(tool: string, one: string | undefined, other: string | undefined): boolean {
  if (one === undefined || other === undefined) return true;
  const isPath = PATTERN_SUBJECTS.get(tool)?.as === 'path';
  // A path without a folder matches at any depth.
  const plain = (pattern: string): string =>
    isPath ? pattern.replace(/^[^/]*$/, '*$&').replace(/^\.?\//, '') : pattern.replace(/[: ]\*$/, '*');
  const [ours = [], theirs = []] = [one, other].map((pattern) => plain(pattern).split('*'));
  const [start = '', otherStart = '', end = '', otherEnd = ''] = [ours[0], theirs[0], ours.at(-1), theirs.at(-1)];
  return (
    (start.startsWith(otherStart) || otherStart.startsWith(start)) && (end.endsWith(otherEnd) || otherEnd.endsWith(end))
  );
}

function overlaps({ event, matcher, handler }: ConfiguredHandler, text: string): boolean {
  const { tool, pattern } = parseRule(text);
  const own = handler.if ? parseRule(handler.if) : undefined;
  const parsed = parseMatcher(matcher, event);
  // A permission rule can name a whole server, and one for Edit covers every tool that writes.
  const server = /^(mcp__(?:(?!__).)+)(?:__\*)?$/.exec(tool)?.[1];
  const named = [...(parsed.kind === 'names' ? parsed.names : []), own?.tool ?? `${server}__tool`];
  const tools = server ? named.filter((name) => name.startsWith(`${server}__`)) : tool === 'Edit' ? EDIT_TOOLS : [tool];
  return tools.some(
    (each) => matches(matcher, event, each) && (!own || (own.tool === each && mayMeet(each, own.pattern, pattern))),
  );
}

/** The permission rules that may decide the same calls as a handler, those that beat a hook first. */
export function overlappingRules(configured: ConfiguredHandler, rules: readonly PermissionRule[]): PermissionRule[] {
  const { event, matcher = '' } = configured;
  if (!hasTrait(event, 'decidesToolCall') || !isSafeToTry(matcher)) return [];
  const found = rules.filter(({ rule }) => overlaps(configured, rule));
  return ['deny', 'ask', 'allow'].flatMap((wanted) => found.filter(({ behaviour }) => behaviour === wanted));
}
