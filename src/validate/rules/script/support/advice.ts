import { accepts } from '../../../../claude/contract/decisions.ts';
import { hasTrait } from '../../../../claude/contract/event-traits.ts';
import { EVENTS } from '../../../../claude/contract/events.ts';
import type { EventName } from '../../../../claude/contract/payloads.ts';

export function howToRefuse(event: EventName): string {
  if (hasTrait(event, 'usesDecisionObject'))
    return 'To refuse, print "decision": {"behavior": "deny"} in hookSpecificOutput.';
  if (hasTrait(event, 'beforeEveryCall'))
    return 'To block, print "permissionDecision": "deny" in hookSpecificOutput, or exit 2.';
  if (EVENTS[event].exit2.stops) return 'To block, exit 2 with the reason on stderr.';
  return `${event} cannot prevent anything: a guard belongs on an event such as PreToolUse or UserPromptSubmit.`;
}

export function howToInform(event: EventName): string {
  if (hasTrait(event, 'beforeStop'))
    return 'For the user, print JSON with systemMessage. For Claude, exit 2 with the text on stderr.';
  if (accepts(event, 'context')) return 'For Claude, print JSON with additionalContext in hookSpecificOutput.';
  return accepts(event, 'warn')
    ? 'For the user, print JSON with systemMessage.'
    : `${event} passes nothing on to Claude.`;
}
