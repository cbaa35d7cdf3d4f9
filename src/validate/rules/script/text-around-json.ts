import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { effectsOf } from '../../../analysis/answer-effects.ts';
import { alwaysHappensWith } from '../../../analysis/control-flow.ts';
import { answersOf, type Output, type PrintedAnswer, stdoutOf } from '../../../analysis/printed-output.ts';
import { endsInRefusal, isOnErrorPath, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { hasUnreachedRefusal } from '../../../analysis/unreached-refusals.ts';
import { knownText } from '../../../analysis/values.ts';
import { DENIAL, DENYING_GUARD, echoed, shellGuard, shellScript } from './support/examples.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const TALKATIVE =
  /^(e?grep|tee|date|pwd|ls|npm|npx|pnpm|yarn|pytest|jest|vitest|eslint|prettier|tsc|ruff|black|mypy|cargo|make)$/;

/** Whether an output is certain, or likely, to hold some text. */
function noise({ is, print }: Output): 'certain' | 'likely' | undefined {
  if (is === 'answer' || (is === 'text' && /\S/.test(knownText(print.value)))) return 'certain';
  if (is !== 'unclear' || /^\s*[{}[\]"]/.test(knownText(print.value))) return undefined;
  return !print.command || TALKATIVE.test(print.command.name) ? 'likely' : undefined;
}

function spoilerOf(hook: AnalysedHook, { print }: PrintedAnswer): Output | undefined {
  // The conditions of its alternatives are too inexact to say that one of them is always printed.
  const isSingle = ({ print: other }: Output): boolean =>
    hook.facts.prints.filter(({ statement }) => statement === other.statement).length === 1;
  return stdoutOf(hook).find(
    (other) =>
      other.print.statement !== print.statement &&
      noise(other) &&
      alwaysHappensWith(other.print, print) &&
      (other.is === 'text' || isSingle(other)),
  );
}

export const textAroundJson = scriptRule({
  id: 'text-around-json',
  severity: 'error',
  summary: 'A hook prints something else on stdout besides its JSON answer.',
  explanation:
    'Stdout counts as an answer only when it is one JSON object and nothing else. With a banner, a log line, the output of `grep` or a second object, Claude Code ignores the decision. Send the rest to stderr.',
  bad: shellGuard(shellScript(['echo "Checking the command"', echoed({ hookSpecificOutput: DENIAL })])),
  good: DENYING_GUARD,
  *judge(hook) {
    const spoilt = answersOf(hook).flatMap((answer) => {
      const counts =
        effectsOf(answer, hook.event).length > 0 && !isOnErrorPath(answer.print) && !endsInRefusal(hook, answer.print);
      const spoiler = counts && spoilerOf(hook, answer);
      return spoiler ? [{ answer, spoiler }] : [];
    });
    const isDead = refusalsOf(hook).every((refusal) =>
      spoilt.some(({ answer, spoiler }) => answer.print === refusal && noise(spoiler) === 'certain'),
    );
    for (const { spoiler } of firstOfEach(spoilt, (one) => one.spoiler.print.statement)) {
      const message =
        spoiler.is === 'answer'
          ? 'This prints a second JSON object on stdout, so Claude Code rejects both and goes on. Exit after the first.'
          : 'This prints other text on stdout beside the JSON answer, so Claude Code takes it all for plain text and ignores the answer. Send it to stderr.';
      yield {
        at: spoiler.print.at,
        message,
        severity:
          isDead && noise(spoiler) === 'certain' && !hook.facts.ranUnknownCode && !hasUnreachedRefusal(hook)
            ? 'error'
            : 'warning',
      };
    }
  },
});
