import type { Verdict } from '../../claude/contract/outcome.ts';
import { type HandlerResult, nonEmpty } from './effect.ts';
import type { Selection } from './select.ts';

function keeping(verdicts: readonly Verdict[], effect: HandlerResult): HandlerResult {
  const isKept = effect.verdict === 'none' || verdicts.includes(effect.verdict);
  return { ...effect, ...(!isKept && { verdict: 'none', reason: undefined }), updatedInput: undefined };
}

/** What is left of the answer of a handler that the host ran only as a precaution. */
export function curbed(effect: HandlerResult, { isBorrowed, isWrapped }: Selection): HandlerResult {
  if (!isWrapped) return isBorrowed ? keeping(['block', 'defer', 'ask'], effect) : effect;
  const lost = nonEmpty(
    (effect.verdict === 'ask' || effect.verdict === 'defer') &&
      `Its if matches only behind a wrapper such as env or timeout, where Claude Code ignores "${effect.verdict}". Remove the if, or deny.`,
  );
  return { ...keeping(['block'], effect), toolOutput: undefined, problems: [...effect.problems, ...lost] };
}
