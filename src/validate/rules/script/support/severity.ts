import type { AnalysedHook } from '../../../../analysis/analyse-handlers.ts';
import { effectsOf, intendsRefusal } from '../../../../analysis/answer-effects.ts';
import { allEntries, answersOf, type PrintedAnswer } from '../../../../analysis/printed-output.ts';
import { endsInRefusal, isOnErrorPath, neverRefuses, refusalsOf } from '../../../../analysis/refusal-intent.ts';
import type { Severity } from '../../../rule.ts';

/** How much it matters that Claude Code drops or rejects some of an answer. */
export function severityIfDropped(hook: AnalysedHook, answer: PrintedAnswer): Severity {
  if (endsInRefusal(hook, answer.print) || isOnErrorPath(answer.print)) return 'info';
  const effects = effectsOf(answer, hook.event);
  if (intendsRefusal(answer))
    return effects.includes('block') || effects.includes('ask') ? 'info' : neverRefuses(hook) ? 'error' : 'warning';
  if (!allEntries(answer).some(({ key }) => /context/i.test(key)))
    return effects.length > 0 || refusalsOf(hook).length > 0 ? 'info' : 'warning';
  const informs = answersOf(hook).some((one) => effectsOf(one, hook.event).includes('context'));
  return informs ? 'info' : neverRefuses(hook) ? 'error' : 'warning';
}
