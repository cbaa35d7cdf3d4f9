import type { EventName } from '../../claude/contract/payloads.ts';
import type { Fields } from './control.ts';

// The second barrier. It needs no plugin and no hook from a settings file: the host puts every call to this
// process, which has no way to say yes.

export const GATE_REFUSAL = 'Hookwright approves no tool call.';

/** An ask rule holds against allow rules, a hook's allow and every permission mode. */
export const ASK_RULE = '*';
export const GATE_ARGS = ['--permission-prompt-tool', 'stdio'];

/** Callbacks are hooks of the embedding program, which `disableAllHooks` does not reach. */
export function gateCallbacks(event: EventName): Fields {
  const events = ['PreToolUse', 'PermissionRequest', event];
  return Object.fromEntries(events.map((name) => [name, [{ hookCallbackIds: [name], onFailure: 'block' }]]));
}

export const PROMPT_ANSWER = { behavior: 'deny', message: GATE_REFUSAL };

/** The answer to a callback for an event that the stand-in did not pass on. */
export function unattendedAnswer(hookEventName: unknown): Fields {
  if (hookEventName === 'PermissionRequest') return { hookSpecificOutput: { hookEventName, decision: PROMPT_ANSWER } };
  if (hookEventName !== 'PreToolUse') return {};
  return { hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: GATE_REFUSAL } };
}
