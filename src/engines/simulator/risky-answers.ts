import { accepts } from '../../claude/contract/decisions.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { STOP_BLOCK_CAP } from '../../claude/contract/limits.ts';
import { type Firing, type HandlerResult, nonEmpty, unlessReported } from './effect.ts';
import { merge } from './merge.ts';

const LOOPS = `It makes Claude go on although stop_hook_active is true, so it can loop: Claude Code gives up only after ${STOP_BLOCK_CAP} times in a row. Exit 0 when stop_hook_active is true.`;
const ALLOWS_ALL =
  'It answers "allow" without a reason, which skips the permission prompt. For "no objection", print nothing.';
const COMPETES =
  'Another hook rewrites this input too. Rewrites are not combined: the slower hook wins. Make them one hook.';

/** Warnings about an answer that Claude Code obeys, but that probably does more than its author meant. */
export function riskyAnswers(effect: HandlerResult, others: readonly HandlerResult[], firing: Firing): string[] {
  const { event, handler, payload } = firing;
  const loops = accepts(event, 'blockOnce') && payload?.stop_hook_active && merge(event, [effect]).verdict === 'block';
  const rewritesOtherwise = (other: HandlerResult): boolean =>
    other.updatedInput !== undefined && JSON.stringify(other.updatedInput) !== JSON.stringify(effect.updatedInput);
  const disagrees = (other: HandlerResult): boolean => other.verdict !== 'none' && other.verdict !== effect.verdict;
  return nonEmpty(
    Boolean(loops) && handler?.type === 'command' && unlessReported(firing, 'stop-loop', LOOPS),
    hasTrait(event, 'beforeEveryCall') &&
      effect.verdict === 'approve' &&
      !effect.reason &&
      !handler?.if &&
      unlessReported(firing, 'allows-everything', ALLOWS_ALL),
    hasTrait(event, 'beforeEveryCall') &&
      effect.updatedInput &&
      others.some(rewritesOtherwise) &&
      unlessReported(firing, 'competing-rewrites', COMPETES),
    hasTrait(event, 'firstAnswerWins') &&
      effect.verdict !== 'none' &&
      others.some(disagrees) &&
      'Another hook answers this request the other way, and the faster one wins. Deny on PreToolUse instead.',
  );
}
