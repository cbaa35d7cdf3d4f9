import { EVENTS } from '../../../contract/events.ts';
import { ONLY_GOOD_BLOCKS } from '../../examples.ts';
import { answersOf, entryOf } from '../../script/answers.ts';
import { gravityOfLoss } from '../../script/intent.ts';
import { isMisaddressed } from '../../script/meaning.ts';
import { answering, DENIAL, DENYING_GUARD } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

export const hookEventName = scriptRule({
  id: 'hook-event-name',
  severity: 'error',
  summary: '`hookSpecificOutput` lacks `hookEventName`, or names another event.',
  explanation:
    'Claude Code then rejects the whole answer as a broken hook, and goes on. `hookEventName` must be inside `hookSpecificOutput`, and must be the event that fired. A script for several events can copy `hook_event_name` from the payload.',
  bad: answering({ hookSpecificOutput: { ...DENIAL, hookEventName: undefined } }),
  good: DENYING_GUARD,
  proof: ONLY_GOOD_BLOCKS,
  *judge(hook) {
    const { event } = hook;
    for (const answer of answersOf(hook)) {
      if (!answer.specific || !isMisaddressed(answer, event)) continue;
      const name = entryOf(answer.specific.entries, 'hookEventName');
      const fault = name
        ? `hookEventName is ${name.texts[0]}, but the hook runs on ${event}`
        : 'hookSpecificOutput has no hookEventName';
      const message = EVENTS[event].outputKeys
        ? `${fault}, so Claude Code rejects the whole answer and goes on. Write "hookEventName": "${event}" inside it.`
        : `${event} takes no hookSpecificOutput, so Claude Code rejects the whole answer. Remove it.`;
      const gravity = gravityOfLoss(hook, answer);
      yield { at: name?.at ?? answer.specific.at, message, severity: gravity === 'info' ? 'warning' : gravity };
    }
  },
});
