import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { effectsOf } from '../../../analysis/answer-effects.ts';
import { mayPrecede } from '../../../analysis/control-flow.ts';
import type { Print } from '../../../analysis/facts.ts';
import { answersOf } from '../../../analysis/printed-output.ts';
import {
  endingsAfter,
  heedsExitTwo,
  isOnErrorPath,
  printsBefore,
  soundsLikeRefusal,
} from '../../../analysis/refusal-intent.ts';
import { knownText, literal } from '../../../analysis/values.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { bashCall } from '../../examples.ts';
import type { Edit } from '../../rule.ts';
import { isSamePlace, toStderr } from './support/code-edits.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const SUCCESS = /^\W*[✅✓]|checks passed/;

/** A function that prints may be called on other paths too, where stdout is right. */
const servesOnlyRefusals = (hook: AnalysedHook, { at }: Print): boolean =>
  hook.facts.prints.every(
    (print) => !isSamePlace(print.at, at) || endingsAfter(hook, print).some(({ code }) => code === 2),
  );

/** A reason is often several lines, so all of them move or none. */
function allToStderr(hook: AnalysedHook, said: readonly Print[]): Edit[] | undefined {
  const prints = firstOfEach(
    said.filter(({ to }) => to === 'stdout'),
    ({ at }) => `${at.in.file} ${at.offset}`,
  );
  // An answer is no reason: beside one, the exit code may be the mistake.
  if (answersOf(hook).some((answer) => prints.includes(answer.print) && answer.specific)) return undefined;
  const edits = prints.flatMap((print) => (servesOnlyRefusals(hook, print) && toStderr(print)) || []);
  return edits.length === prints.length && edits.every((edit) => edit.in === edits[0]?.in) ? edits : undefined;
}

export const reasonNotOnStderr = scriptRule({
  id: 'reason-not-on-stderr',
  summary: 'A hook exits 2, but its reason is on stdout or nowhere.',
  explanation:
    'On exit 2 Claude Code passes on stderr and drops stdout. The block holds, but Claude does not learn why, and tends to try again. Print the reason on stderr, and do not redirect it in the command line. An exit 2 with no message at all is a hint.',
  bad: shellGuard(shellScript(['echo "Blocked: no deploys."', 'exit 2'])),
  proof: {
    scenario: bashCall(),
    bad: { verdict: 'block', claudeReads: ['No stderr output'] },
    good: { verdict: 'block', claudeReads: ['Blocked: no deploys.'] },
  },
  unsafelyFixable: true,
  *judge(hook) {
    const { event, facts } = hook;
    if (!heedsExitTwo(event) || EVENTS[event].exit2.reader === 'nobody' || hook.handler.async) return;
    const reader = EVENTS[event].exit2.reader === 'claude' ? 'Claude' : 'the user';
    for (const { code, exit } of facts.endings) {
      if (code !== 2 || !exit || isOnErrorPath(exit)) continue;
      const earlier = facts.prints.filter((print) => mayPrecede(print, exit) && literal(print.value)?.trim() !== '');
      const isInAnswer = answersOf(hook).some(
        (answer) => mayPrecede(answer.print, exit) && effectsOf(answer, event).includes('block'),
      );
      const own = printsBefore(hook, exit).filter((print) => earlier.includes(print));
      const said = (own.length > 0 ? own : earlier).filter(({ command }) => !command || own.length === 0);
      if (isInAnswer || said.some(({ to }) => to === 'stderr')) continue;
      const redirected = said.find(({ sentTo, to }) => sentTo === 'stderr' && to !== 'file');
      const onStdout = said.filter(({ to, value }) => to === 'stdout' && !SUCCESS.test(knownText(value)));
      const printed = onStdout.find(({ value }) => soundsLikeRefusal(knownText(value))) ?? onStdout[0];
      if (redirected && !redirected.command)
        yield {
          at: hook.at,
          message: `The script's stderr is redirected, so on exit 2 ${reader} never reads the reason. Remove the 2> redirection.`,
        };
      else if (printed)
        yield {
          at: printed.at,
          message: `This reason goes to stdout, which Claude Code drops on exit 2, so ${reader} never reads it. Print it on stderr.`,
          unsafeFix: allToStderr(hook, said),
        };
      else if (!facts.ranUnknownCode && !earlier.some(({ to }) => to === 'stderr'))
        yield {
          at: exit.at,
          message: `This exit 2 gives no reason, so ${reader} cannot tell what to change. Print one on stderr.`,
          severity: 'info',
        };
    }
  },
});
