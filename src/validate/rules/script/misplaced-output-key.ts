import { hasWrongEventName } from '../../../analysis/answer-effects.ts';
import { answersOf, entryOf } from '../../../analysis/printed-output.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { TOP_LEVEL_OUTPUT } from '../../../claude/contract/output.ts';
import { movedInside, movedOutside, renamed } from './support/answer-edits.ts';
import { answering, DENYING_GUARD } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';
import { severityIfDropped } from './support/severity.ts';

export const misplacedOutputKey = scriptRule({
  id: 'misplaced-output-key',
  severity: 'error',
  summary: 'A key of the JSON answer is at the wrong level.',
  explanation:
    '`permissionDecision`, `additionalContext` and `updatedInput` belong inside `hookSpecificOutput`, beside `hookEventName`. `decision`, `reason` and `systemMessage` belong at the top. Claude Code drops a key at the wrong level without a notice. It is an error when nothing else in the hook does that job.',
  bad: answering({ permissionDecision: 'deny', permissionDecisionReason: 'No deploys.' }),
  good: DENYING_GUARD,
  unsafelyFixable: true,
  *judge(hook) {
    const { event } = hook;
    const inner = EVENTS[event].outputKeys ?? [];
    for (const answer of answersOf(hook)) {
      const { top, specific } = answer;
      const allTooHigh = top.filter(
        ({ key }) => inner.includes(key) && key !== 'decision' && !entryOf(specific?.entries, key),
      );
      const [tooHigh] = allTooHigh;
      const tooLow = (hasWrongEventName(answer, event) ? undefined : specific)?.entries.find(
        ({ key }) => Object.hasOwn(TOP_LEVEL_OUTPUT, key) && !inner.includes(key) && !entryOf(top, key),
      );
      const severity = tooHigh || tooLow ? severityIfDropped(hook, answer) : undefined;
      if (tooHigh) {
        const message = `Claude Code ignores ${tooHigh.key} at the top level. Put it inside hookSpecificOutput, beside "hookEventName": "${event}".`;
        const name = specific ? [] : top.filter(({ key }) => key === 'hookEventName');
        const unsafeFix = movedInside(answer, [...allTooHigh, ...name], event);
        yield { at: tooHigh.at, message, severity, unsafeFix };
      }
      if (!tooLow) continue;
      const twin =
        inner.includes('permissionDecision') &&
        { decision: 'permissionDecision', reason: 'permissionDecisionReason' }[tooLow.key];
      const message = `Claude Code ignores ${tooLow.key} inside hookSpecificOutput. ${twin ? `Call it ${twin}.` : 'Put it at the top level.'}`;
      yield {
        at: tooLow.at,
        message,
        severity,
        unsafeFix: twin ? renamed(tooLow, twin) : movedOutside(answer, tooLow),
      };
    }
  },
});
