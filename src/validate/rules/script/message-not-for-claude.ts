import { effectsOf } from '../../../analysis/answer-effects.ts';
import { answersOf, entryOf } from '../../../analysis/printed-output.ts';
import { endsInRefusal, isOnErrorPath } from '../../../analysis/refusal-intent.ts';
import { knownText } from '../../../analysis/values.ts';
import { accepts } from '../../../claude/contract/decisions.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { bashCall } from '../../examples.ts';
import { howToInform } from './support/advice.ts';
import { answering } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const ORDER = 'You must update the changelog after a deploy.';
const INSTRUCTS =
  /\bClaude[,:] |\byou (must|should|are (a|an|working))\b|(^|[.:!] )(always|never|do not|don't|make sure|ensure|follow)\b/im;

export const messageNotForClaude = scriptRule({
  id: 'message-not-for-claude',
  summary: 'An instruction for Claude is put in `systemMessage`.',
  explanation:
    'Despite its name, `systemMessage` is shown to the user, and Claude never reads it. Put the text in `additionalContext`. The rule speaks when the text reads as an instruction and the answer does nothing else.',
  bad: answering({ systemMessage: ORDER }, 'PostToolUse'),
  good: answering({ hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: ORDER } }, 'PostToolUse'),
  proof: { scenario: bashCall('echo deploy', 'PostToolUse'), bad: { claudeReads: [] }, good: { claudeReads: [ORDER] } },
  *judge(hook) {
    const { event, handler } = hook;
    // A background hook's message does reach Claude.
    if (!accepts(event, 'context') || hasTrait(event, 'beforeStop') || handler.async || handler.asyncRewake) return;
    for (const answer of answersOf(hook)) {
      const entry = entryOf(answer.top, 'systemMessage');
      const isAlone = effectsOf(answer, event).join() === 'other' && !endsInRefusal(hook, answer.print);
      if (!isAlone || isOnErrorPath(answer.print) || !entry?.values.some((value) => INSTRUCTS.test(knownText(value))))
        continue;
      const message = `systemMessage is shown to the user, and Claude never reads it. ${howToInform(event)}`;
      yield { at: entry.at, message };
    }
  },
});
