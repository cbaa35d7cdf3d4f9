import { accepts } from '../../claude/contract/decisions.ts';
import { EVENTS } from '../../claude/contract/events.ts';
import type { Outcome, Verdict } from '../../claude/contract/outcome.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { type Firing, type HandlerResult, nonEmpty } from './effect.ts';

export type Merged = Pick<Outcome, 'verdict' | 'claudeReads' | 'userSees' | 'updatedInput' | 'halted'>;

const STRONGEST_FIRST: readonly Verdict[] = ['block', 'defer', 'ask', 'approve'];
/** A block here means that the model gets no request. */
const BLOCK_ENDS_TURN: readonly EventName[] = ['UserPromptSubmit', 'UserPromptExpansion', 'PostToolBatch'];
/** A halt here comes before the action, and so stops it too. On PreToolUse the call still runs. */
const HALT_BLOCKS: readonly EventName[] = [...BLOCK_ENDS_TURN, 'PreSkillShellCommand'];

/** The effects that the host heeds. */
function heeded(event: EventName, effects: readonly HandlerResult[]): readonly HandlerResult[] {
  if (event === 'PermissionRequest') return effects.filter(({ verdict }) => verdict !== 'none').slice(0, 1);
  const blocking = effects.filter(({ verdict }) => verdict === 'block');
  if (event === 'PreCompact' && blocking.length > 0) return blocking;
  if (event === 'PreSkillShellCommand' && effects.some(({ halted }) => halted)) return effects;
  const first = HALT_BLOCKS.includes(event) ? effects.findIndex((one) => one.verdict === 'block' || one.halted) : -1;
  return first < 0 ? effects : effects.slice(0, first + 1);
}

function verdictOf(event: EventName, effects: readonly HandlerResult[], halted: boolean): Verdict {
  if (halted && HALT_BLOCKS.includes(event)) return 'block';
  if (accepts(event, 'blockOnce') || event === 'TeammateIdle') {
    // Context makes Claude go on, just as a block does, and a halt beats both.
    return !halted && effects.some((one) => one.verdict === 'block' || (one.context.length > 0 && !one.isLate))
      ? 'block'
      : 'none';
  }
  return STRONGEST_FIRST.find((verdict) => effects.some((one) => one.verdict === verdict)) ?? 'none';
}

function reasonsOf(event: EventName, effects: readonly HandlerResult[], verdict: Verdict): string[] {
  const reasons = effects.filter((one) => one.verdict === verdict).map(({ reason }) => reason);
  if (verdict === 'approve') return [];
  if (verdict === 'ask' || event === 'PreModelSwitch') return nonEmpty(reasons[0]);
  return event === 'PreToolUse' ? nonEmpty(reasons.at(-1)) : nonEmpty(...reasons);
}

/** An approval that comes after an ask takes its rewrite with it. */
function lastRewriter(effects: readonly HandlerResult[]): HandlerResult | undefined {
  const asked = effects.findIndex(({ verdict }) => verdict === 'ask');
  return effects.findLast((one, at) => one.updatedInput && !(one.verdict === 'approve' && asked >= 0 && asked < at));
}

/** What a typed `/compact` or `/model` prints stays in the conversation, where Claude reads it with the next prompt. */
function isTypedCommand(event: EventName, payload: Firing['payload']): boolean {
  if (event === 'PreModelSwitch') return payload?.source === 'command';
  return (event === 'PreCompact' || event === 'PostCompact') && payload?.trigger === 'manual';
}

/** What happens when these effects meet. Give them in the order in which their hooks finished. */
export function merge(event: EventName, all: readonly HandlerResult[], payload?: Firing['payload']): Merged {
  const effects = heeded(event, all);
  const halts = effects.some((effect) => effect.halted);
  const said = verdictOf(event, effects, halts);
  // A call that the user refuses takes its hooks' halt with it.
  const halted = halts && said !== 'ask';
  const rewriter = said === 'block' || said === 'defer' ? undefined : lastRewriter(effects);
  const verdict = rewriter?.breaksInput ? 'block' : said;
  const reasons = reasonsOf(event, effects, verdict);
  const reader = event === 'PermissionRequest' ? 'claude' : EVENTS[event].exit2.reader;
  const turnEnds = halted || verdict === 'defer' || (verdict === 'block' && BLOCK_ENDS_TURN.includes(event));
  const userReads = reader === 'user' || verdict === 'ask' || turnEnds;
  const userSees = [...new Set([...(userReads ? reasons : []), ...effects.flatMap(({ messages }) => messages)])];
  const addressed = [
    ...(effects.findLast(({ toolOutput }) => toolOutput)?.toolOutput ?? []),
    ...(reader === 'claude' ? reasons : []),
    ...(rewriter?.breaksInput ? [] : effects.flatMap(({ context }) => context)),
    ...nonEmpty(effects.findLast(({ firstMessage }) => firstMessage)?.firstMessage),
  ];
  const claudeReads = isTypedCommand(event, payload) ? [...new Set([...addressed, ...userSees])] : addressed;
  return {
    verdict,
    claudeReads: turnEnds ? [] : claudeReads,
    userSees,
    ...(rewriter && !rewriter.breaksInput && { updatedInput: rewriter.updatedInput }),
    halted: halted || (event === 'PostToolBatch' && verdict === 'block'),
  };
}
