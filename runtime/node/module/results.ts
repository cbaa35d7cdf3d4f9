// Turns what a hook's process would print into a module's answer, so that both say the same.
import { accepts } from '../../../src/claude/contract/decisions.ts';
import type { EventName, Payload } from '../../../src/claude/contract/payloads.ts';
import { answerFor } from '../answer.ts';
import type { Decision } from '../decisions.ts';
import type { Result } from './claude-code-api.ts';

/** The decisions that a hook in Claude Code's process can make. */
export const MODULE_DECISIONS: readonly string[] = ['deny', 'ask', 'rewrite', 'context', 'block', 'blockOnce'];

export function resultOf(hookName: string, payload: Payload, decisions: readonly Decision[]): Result | undefined {
  if (decisions.length === 0) return undefined;
  const other = decisions.find(({ kind }) => kind !== 'extra' && !MODULE_DECISIONS.includes(kind));
  if (other) throw new Error(`${other.kind}() does not work in Claude Code's process`);
  const { decision, reason, hookSpecificOutput = {} } = JSON.parse(answerFor(hookName, payload, decisions).stdout);
  const { hookEventName, permissionDecision, permissionDecisionReason, additionalContext, ...rest } =
    hookSpecificOutput;
  // Claude Code takes an empty reason for no decision.
  const unexplained = `The ${hookName} hook objects to this ${hookEventName ?? payload.hook_event_name}.`;
  return {
    ...rest,
    ...(decision && { block: reason || unexplained }),
    ...(permissionDecision && { [permissionDecision]: permissionDecisionReason || unexplained }),
    ...(additionalContext && { additionalContext: [additionalContext] }),
  };
}

/** What exit 2 does for a process. */
export function objection(event: EventName, reason: string): Result | undefined {
  if (accepts(event, 'deny')) return { deny: reason };
  return accepts(event, 'block') ? { block: reason } : undefined;
}

/** Merges answers as Claude Code merges those of command hooks: a denial beats an ask, and an ask an approval. */
export function merged(own: readonly Result[], others: Result): Result {
  if (own.length === 0) return others;
  const all = [...own, others];
  const { deny, ask, allow, updatedInput, ...rest }: Result = Object.assign({}, ...all);
  const blocks = all.flatMap(({ block }) => block ?? []);
  const contexts = all.flatMap(({ additionalContext }) => additionalContext ?? []);
  const decision = ask === undefined ? allow && { allow } : { ask };
  return {
    ...rest,
    ...(blocks.length > 0 && { block: blocks.join('\n') }),
    ...(contexts.length > 0 && { additionalContext: contexts }),
    ...(deny === undefined ? { ...decision, ...(updatedInput && { updatedInput }) } : { deny }),
  };
}
