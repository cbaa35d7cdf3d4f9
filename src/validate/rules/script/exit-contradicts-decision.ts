import { effectsOf } from '../../../analysis/answer-effects.ts';
import { alwaysHappensWith } from '../../../analysis/control-flow.ts';
import { answersOf } from '../../../analysis/printed-output.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { bashCall } from '../../examples.ts';
import { DENIAL, echoed, shellGuard, shellScript } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const ASK = echoed({ hookSpecificOutput: { ...DENIAL, permissionDecision: 'ask' } });

export const exitContradictsDecision = scriptRule({
  id: 'exit-contradicts-decision',
  summary: 'A hook prints `allow` or `ask`, and then exits 2.',
  explanation: 'Exit 2 wins, so the call is blocked and nobody is asked. With a JSON decision, exit 0.',
  bad: shellGuard(shellScript([ASK, 'exit 2'])),
  good: shellGuard(shellScript([ASK])),
  proof: { scenario: bashCall(), bad: { verdict: 'block' }, good: { verdict: 'ask' } },
  *judge(hook) {
    for (const answer of hasTrait(hook.event, 'beforeEveryCall') ? answersOf(hook) : []) {
      const effects = effectsOf(answer, hook.event);
      const said = effects.find((effect) => effect === 'ask' || effect === 'approve');
      const exit = hook.facts.endings.find(
        (ending) => ending.code === 2 && ending.exit && alwaysHappensWith(answer.print, ending.exit),
      )?.exit;
      if (!said || !exit || effects.includes('block')) continue;
      const message = `The JSON answer says to ${said}, but exit 2 wins, so Claude Code blocks the call. Exit 0 after a JSON decision.`;
      yield { at: exit.at, message };
    }
  },
});
