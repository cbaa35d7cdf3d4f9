// What a hook cannot do in Codex CLI. `add` refuses such a hook, and the manual's table gives the same reasons.

import { hasTrait } from '../../claude/contract/event-traits.ts';
import { isToolEvent } from '../../claude/contract/events.ts';
import { matches, parseMatcher } from '../../claude/contract/matcher.ts';
import type { ActionName } from '../../spec/actions.ts';
import { type ResolvedRule, rulesOf } from '../../spec/rules.ts';
import type { Spec } from '../../spec/schema.ts';

export const CODEX_EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop'];

const NO_TRANSCRIPT = "it reads Claude Code's transcript, and Codex's has another format";
const ACTION_LIMITS: Partial<Record<ActionName, string>> = {
  redact: "Codex does not let a hook replace a tool's result",
  setEnv: 'Codex has no file through which a hook sets variables',
  saveContext: NO_TRANSCRIPT,
  restoreContext: NO_TRANSCRIPT,
  summarise: NO_TRANSCRIPT,
  logRefusals: NO_TRANSCRIPT,
  notify: "its messages and terminal sequences are Claude Code's",
};

function matcherLimit({ event, matcher = '' }: ResolvedRule): string | undefined {
  if (/\(\?<?[=!]|\\[1-9]/.test(matcher)) return "Codex's matchers have no look-around and no back-reference";
  if (!isToolEvent(event) || parseMatcher(matcher, event).kind === 'all' || matcher.includes('mcp__')) return undefined;
  const isHeard = ['Bash', 'Write', 'Edit'].some((tool) => matches(matcher, event, tool));
  return isHeard ? undefined : `Codex has no tool that ${matcher} matches: it reads and searches through the shell`;
}

function limitOf(rule: ResolvedRule): string | undefined {
  const { event, action } = rule;
  const { handler, decision } = action.definition;
  if (handler) return `only a script is registered there, and this is a handler of the type ${handler}`;
  if (action.name in ACTION_LIMITS) return ACTION_LIMITS[action.name];
  if (!CODEX_EVENTS.includes(event)) return `${event} is not one of the five events that are registered there`;
  if (decision === 'rewrite')
    return 'Codex takes a rewrite only beside an approval, which this hook does not mean to give';
  if (decision === 'approve') return 'Codex takes an approval only beside a rewrite';
  if (decision === 'halt' && hasTrait(event, 'beforeEveryCall'))
    return 'a hook cannot end the turn before a tool call there';
  if (decision === 'context' && hasTrait(event, 'endsTurn')) return 'Codex takes no context at Stop; blockOnce works';
  return rule.if ? 'Codex ignores `if`, so the hook would act on every call' : matcherLimit(rule);
}

/** Why a hook cannot hold in Codex, if it cannot. */
export function whyNotInCodex(spec: Spec): string | undefined {
  const rules = rulesOf(spec);
  // Codex reports a command that failed at PostToolUse too, and a log of the calls that ran is of use without refusals.
  const isCovered = ({ event, action }: ResolvedRule): boolean =>
    (action.name === 'logRefusals' || (action.name === 'log' && hasTrait(event, 'hasToolError'))) &&
    rules.some((other) => hasTrait(other.event, 'hasToolResult') && other.action.name === 'log');
  return rules
    .filter((rule) => !isCovered(rule))
    .map(limitOf)
    .find(Boolean);
}
