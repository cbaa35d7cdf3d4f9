import { accepts } from '../../src/claude/contract/decisions.ts';
import type { Payload } from '../../src/claude/contract/payloads.ts';
import type { ToolInput } from '../../src/claude/contract/tools.ts';
import type { Decision } from './decisions.ts';
import type { Hook } from './hook.ts';
import { isRepeatedStop } from './payload.ts';
import type { Place } from './place.ts';

/** Runs the hook's body for a payload. Throws if it fails, or decides what Claude Code would ignore. */
export async function runBody(hook: Hook, payload: Payload, place: Place): Promise<Decision[]> {
  const event = payload.hook_event_name;
  if (hook.purpose === 'gate' && isRepeatedStop(payload)) return [];
  const body = hook.on[event] as ((input: Payload, place: Place) => unknown) | undefined;
  const decisions = [(await body?.(payload, place)) ?? []].flat() as Decision[];
  for (const { kind } of decisions) {
    if (kind === undefined) throw new Error('the hook returned something that is not a decision');
    if (kind !== 'terminal' && kind !== 'extra' && !accepts(event, kind)) throw new Error(`${event} ignores ${kind}()`);
  }
  // Context makes a turn go on just as a block does, so it would loop too.
  return isRepeatedStop(payload)
    ? decisions.filter(({ kind }) => kind !== 'blockOnce' && kind !== 'context')
    : decisions;
}

/** What `output()` can set at the two events before a tool call. */
export interface PermissionFields {
  permissionDecision?: string;
  updatedInput?: ToolInput;
  decision?: { behavior?: string; updatedInput?: ToolInput };
}

/** The fields of the tool's input that a decision replaces, if it rewrites the call. */
export function changesBy(decision: Decision, payload: Payload): ToolInput | undefined {
  if (decision.kind === 'rewrite') return decision.changes;
  if (decision.kind !== 'extra' || !('tool_input' in payload)) return undefined;
  const fields: PermissionFields = decision.fields;
  const input = fields.updatedInput ?? fields.decision?.updatedInput;
  return input && { ...Object.fromEntries(Object.keys(payload.tool_input).map((key) => [key, undefined])), ...input };
}

/**
 * Claude Code checks permission rules only after a rewrite, so a call that a deny or ask rule names stays as it is.
 * An approval goes too, since it was meant for the rewritten call.
 */
export function withoutRewrite(decisions: readonly Decision[]): Decision[] {
  return decisions.flatMap((each): Decision[] => {
    if (each.kind !== 'extra') return each.kind === 'rewrite' || each.kind === 'approve' ? [] : [each];
    const fields: PermissionFields = { ...each.fields };
    delete fields.updatedInput;
    if (fields.permissionDecision === 'allow') delete fields.permissionDecision;
    if (fields.decision?.behavior === 'allow') delete fields.decision;
    return [{ ...each, fields }];
  });
}
