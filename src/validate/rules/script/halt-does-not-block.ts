import { effectsOf } from '../../../analysis/answer-effects.ts';
import { answersOf, entryOf } from '../../../analysis/printed-output.ts';
import { endsInRefusal, isOnErrorPath } from '../../../analysis/refusal-intent.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { howToRefuse } from './support/advice.ts';
import { answering, DENYING_GUARD } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

export const haltDoesNotBlock = scriptRule({
  id: 'halt-does-not-block',
  summary: '`"continue": false` is used to refuse a tool call.',
  explanation: 'On `PreToolUse` it ends the turn, but only after the tool has run. Deny the call as well, or instead.',
  bad: answering({ continue: false, stopReason: 'No deploys.' }),
  good: DENYING_GUARD,
  *judge(hook) {
    for (const answer of hasTrait(hook.event, 'beforeEveryCall') ? answersOf(hook) : []) {
      const entry = entryOf(answer.top, 'continue');
      const effects = effectsOf(answer, hook.event);
      if (
        !entry?.texts.includes('false') ||
        effects.includes('block') ||
        isOnErrorPath(answer.print) ||
        endsInRefusal(hook, answer.print)
      )
        continue;
      const message = `"continue": false does not block the call: Claude Code runs the tool, and ends the turn afterwards. ${howToRefuse(hook.event)}`;
      yield { at: entry.at, message };
    }
  },
});
