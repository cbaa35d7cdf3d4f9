import type { EventName } from '../../claude/contract/payloads.ts';
import type { JsonObject } from '../../support/json.ts';

// The second of the two barriers that keep the scenario's tool call from running; call-interceptor.ts is the first.
// This one needs no plugin or settings hook: Claude Code asks this process about every call, and is always denied.

export const GATE_REFUSAL = 'Hookwright approves no tool call.';

/** An ask rule holds against allow rules, a hook's allow and every permission mode. */
export const ASK_RULE = '*';
export const GATE_ARGS = ['--permission-prompt-tool', 'stdio'];

/** Callbacks are hooks of the embedding program, which `disableAllHooks` does not reach. */
export function gateCallbacks(event: EventName): JsonObject {
  const events = ['PreToolUse', 'PermissionRequest', event];
  return Object.fromEntries(events.map((name) => [name, [{ hookCallbackIds: [name], onFailure: 'block' }]]));
}

export const PROMPT_ANSWER = { behavior: 'deny', message: GATE_REFUSAL };

/** The answer to a callback that the interceptor plugin should have prevented: any tool call is denied. */
export function fallbackAnswer(hookEventName: unknown): JsonObject {
  if (hookEventName === 'PermissionRequest') return { hookSpecificOutput: { hookEventName, decision: PROMPT_ANSWER } };
  if (hookEventName !== 'PreToolUse') return {};
  return { hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: GATE_REFUSAL } };
}
