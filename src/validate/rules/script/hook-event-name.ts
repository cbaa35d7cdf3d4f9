import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { blocksDespiteEventName, hasWrongEventName } from '../../../analysis/answer-effects.ts';
import { answersOf, entryOf, type PrintedAnswer } from '../../../analysis/printed-output.ts';
import { codeOf } from '../../../analysis/unreached-refusals.ts';
import { EVENTS, isEventName } from '../../../claude/contract/events.ts';
import { withEventName, withWord } from './support/answer-edits.ts';
import { answering, DENIAL, DENYING_GUARD } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';
import { severityIfDropped } from './support/severity.ts';

/** Whether the script tests for the event that an answer names, in a way that was not followed. */
function mayBeForOtherEvent(hook: AnalysedHook, { print }: PrintedAnswer, name: string = ''): boolean {
  const isFollowed = hook.facts.comparisons.some(({ path }) => path[0] === 'hook_event_name');
  const isTested =
    isEventName(name) && new RegExp(`([=!]=|" =|case) *["']?${name}\\b|\\s${name}\\)`).test(codeOf(hook));
  return isTested && !isFollowed && print.when.length > 0;
}

export const hookEventName = scriptRule({
  id: 'hook-event-name',
  severity: 'error',
  summary: '`hookSpecificOutput` lacks `hookEventName`, or names another event.',
  explanation:
    'Claude Code then rejects the whole answer as a broken hook, and goes on. `hookEventName` must be inside `hookSpecificOutput`, and must be the event that fired. A script for several events can copy `hook_event_name` from the payload.',
  bad: answering({ hookSpecificOutput: { ...DENIAL, hookEventName: undefined } }),
  good: DENYING_GUARD,
  unsafelyFixable: true,
  *judge(hook) {
    const { event } = hook;
    for (const answer of answersOf(hook)) {
      if (!answer.specific || !hasWrongEventName(answer, event)) continue;
      const name = entryOf(answer.specific.entries, 'hookEventName');
      if (mayBeForOtherEvent(hook, answer, name?.texts[0])) continue;
      const fault = name
        ? `hookEventName is ${name.texts[0]}, but the hook runs on ${event}`
        : 'hookSpecificOutput has no hookEventName';
      const result = blocksDespiteEventName(answer, event)
        ? 'rejects all of the answer but its block'
        : 'rejects the whole answer and goes on';
      const message = EVENTS[event].outputKeys
        ? `${fault}, so Claude Code ${result}. Write "hookEventName": "${event}" inside it.`
        : `${event} takes no hookSpecificOutput, so Claude Code ${result}. Remove it.`;
      const gravity = severityIfDropped(hook, answer);
      const severity = gravity === 'info' ? 'warning' : gravity;
      const edits = name ? withWord(name, event) : withEventName(answer, event);
      yield { at: name?.at ?? answer.specific.at, message, severity, unsafeFix: EVENTS[event].outputKeys && edits };
    }
  },
});
