import { effectsOf, intendsRefusal } from '../../../analysis/answer-effects.ts';
import { canShareRun } from '../../../analysis/control-flow.ts';
import { answersAmong, answersOf, discardedBy, stderrOf } from '../../../analysis/printed-output.ts';
import { endsInRefusal, isOnErrorPath, neverRefuses } from '../../../analysis/refusal-intent.ts';
import { toStdout } from './support/code-edits.ts';
import { DENIAL, DENYING_GUARD, echoed, shellGuard, shellScript } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

export const jsonNotOnStdout = scriptRule({
  id: 'json-not-on-stdout',
  severity: 'error',
  summary: 'A JSON answer goes to stderr, or is redirected away.',
  explanation: 'Claude Code reads an answer from stdout only. On exit 0 it does not look at stderr, and goes on.',
  bad: shellGuard(shellScript([`${echoed({ hookSpecificOutput: DENIAL })} >&2`])),
  good: DENYING_GUARD,
  unsafelyFixable: true,
  *judge(hook) {
    for (const answer of answersAmong([...stderrOf(hook), ...discardedBy(hook)])) {
      const { print } = answer;
      const effects = answer.open ? [] : effectsOf(answer, hook.event);
      // A copy of the answer in a log is fine.
      const isCopy = answersOf(hook).some((other) => canShareRun(other.print, print)) || hook.facts.ranUnknownCode;
      if (effects.length === 0 || isCopy || isOnErrorPath(print) || endsInRefusal(hook, print)) continue;
      if (
        print.to !== 'stderr' &&
        !(
          (answer.specific || (intendsRefusal(answer) && neverRefuses(hook))) &&
          print.at.in !== hook.configured.source &&
          />|\|/.test(hook.handler.command)
        )
      )
        continue;
      const severity = neverRefuses(hook) && intendsRefusal(answer) ? 'error' : 'warning';
      if (print.to === 'stderr')
        yield {
          at: print.at,
          message:
            'This JSON answer goes to stderr, where Claude Code does not look for one, so it goes on. Print it on stdout.',
          severity,
          unsafeFix: toStdout(print),
        };
      else
        yield {
          at: hook.at,
          message:
            "This command line redirects the script's stdout, so Claude Code never gets its JSON answer. Remove the redirection.",
          severity,
        };
    }
  },
});
