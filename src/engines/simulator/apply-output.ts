import { accepts } from '../../claude/contract/decisions.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { EVENTS } from '../../claude/contract/events.ts';
import { CONTEXT_CAP, CONTEXT_PREVIEW } from '../../claude/contract/limits.ts';
import type { HookOutput } from '../../claude/contract/output.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { ASKING_TOOLS, REQUIRED_INPUT } from '../../claude/contract/tools.ts';
import { effectOf, type Firing, type HandlerResult, nonEmpty } from './effect.ts';
import { replacementIn } from './replaced-tool-output.ts';

type Decided = Partial<HandlerResult>;
type Specific = Partial<NonNullable<HookOutput['hookSpecificOutput']>>;

/** What exit 2, and all that acts like it, does on this event. */
export function blockResult(event: EventName, ...reasons: (string | undefined)[]): Decided {
  return { verdict: EVENTS[event].exit2.stops ? 'block' : 'none', reason: nonEmpty(...reasons)[0] };
}

/** What is left of a text past the cap: its start, up to a line end if there is one in the second half. */
export function withinCap(text: string): string {
  if (text.length <= CONTEXT_CAP) return text;
  const lineEnd = text.lastIndexOf('\n', CONTEXT_PREVIEW - 1);
  return text.slice(0, lineEnd > CONTEXT_PREVIEW / 2 ? lineEnd : CONTEXT_PREVIEW);
}

/** The fields that the tool needs and a rewritten input lacks. */
export function missingInput(updatedInput: Record<string, unknown>, { payload }: Firing): string[] {
  const required = Object.entries(REQUIRED_INPUT).find(([tool]) => tool === payload?.tool_name)?.[1] ?? [];
  return required.filter((field) => typeof updatedInput[field] !== 'string');
}

/** Whether the output tries to stop something, whatever the event makes of that. */
export function triesToBlock({ decision, hookSpecificOutput: specific }: HookOutput): boolean {
  return decision === 'block' || specific?.permissionDecision === 'deny' || specific?.decision?.behavior === 'deny';
}

function permissionDecision(output: HookOutput, specific: Specific, event: EventName): Decided {
  const { permissionDecision: given, permissionDecisionReason: reason } = specific;
  if (given === 'deny') return blockResult(event, reason, output.reason);
  if (hasTrait(event, 'onlyDenies') && given && given !== 'allow') return blockResult(event, reason);
  if (output.decision === 'block') return blockResult(event, output.reason);
  if (hasTrait(event, 'onlyDenies')) return specific.updatedInput ? blockResult(event) : {};
  if (given === 'ask') return { verdict: 'ask', reason: nonEmpty(reason)[0] };
  if (given === 'defer') return { verdict: 'defer' };
  return given === 'allow' || output.decision === 'approve'
    ? { verdict: 'approve', reason: nonEmpty(reason, output.reason)[0] }
    : {};
}

function permissionAnswer({ decision }: Specific): Decided {
  if (decision?.behavior === 'allow') return { verdict: 'approve', updatedInput: decision.updatedInput };
  return decision
    ? { verdict: 'block', reason: nonEmpty(decision.message)[0], halted: decision.interrupt === true }
    : {};
}

function decided(output: HookOutput, specific: Specific, event: EventName): Decided {
  const keys = EVENTS[event].outputKeys ?? [];
  if (keys.includes('permissionDecision')) return permissionDecision(output, specific, event);
  if (keys.includes('decision')) return permissionAnswer(specific);
  if (keys.includes('action') && specific.action && specific.action !== 'accept') return { verdict: 'block' };
  if (output.decision === 'block' && (accepts(event, 'block') || accepts(event, 'context'))) {
    return blockResult(event, output.reason);
  }
  return hasTrait(event, 'answersForUser') && specific.action ? { verdict: 'approve' } : {};
}

/** Whether Claude Code still asks the user after this approval. */
export function isIgnoredApproval(verdict: string, updatedInput: unknown, payload: Firing['payload']): boolean {
  return verdict === 'approve' && updatedInput === undefined && ASKING_TOOLS.includes(String(payload?.tool_name));
}

/** What Claude Code does with JSON output that it has accepted. */
export function applyOutput(output: HookOutput, firing: Firing): HandlerResult {
  const { event } = firing;
  const specific: Specific = output.hookSpecificOutput ?? {};
  const halts = output.continue === false && accepts(event, 'halt');
  const effect = effectOf({
    context: nonEmpty(accepts(event, 'context') && specific.additionalContext).map(withinCap),
    firstMessage: nonEmpty(hasTrait(event, 'startsSession') && specific.initialUserMessage).map(withinCap)[0],
    messages: nonEmpty(accepts(event, 'warn') && output.systemMessage, halts && output.stopReason).map(withinCap),
    updatedInput: accepts(event, 'rewrite') ? specific.updatedInput : undefined,
    toolOutput: replacementIn(output, firing).texts,
    ...decided(output, specific, event),
  });
  const breaksInput = effect.updatedInput && missingInput(effect.updatedInput, firing).length > 0;
  return { ...effect, breaksInput, halted: effect.halted || halts };
}
