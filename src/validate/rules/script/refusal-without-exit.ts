import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { intendsRefusal } from '../../../analysis/answer-effects.ts';
import { canShareRun } from '../../../analysis/control-flow.ts';
import { type Output, stderrOf, stdoutOf } from '../../../analysis/printed-output.ts';
import * as intent from '../../../analysis/refusal-intent.ts';
import { knownText } from '../../../analysis/values.ts';
import { canPrevent, hasTrait } from '../../../claude/contract/event-traits.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

/** Advice to Claude may well say "do not". Only a claim that something was stopped counts. */
const CLAIMS_TO_STOP = /block|den(y|ied)|refus|reject|not allowed|forbidden|prohibited/i;

function wordsOf(output: Output): string {
  if (output.is === 'text') return knownText(output.print.value);
  if (output.is !== 'answer' || intendsRefusal(output.answer)) return '';
  const { top, specific } = output.answer;
  const spoken = [...top, ...(specific?.entries ?? [])].filter(({ key }) => /message|reason|context/i.test(key));
  return top.some(({ key }) => key === 'continue' && spoken.some((entry) => entry.key === 'stopReason'))
    ? ''
    : spoken.flatMap(({ values }) => values.map((value) => knownText(value))).join(' ');
}

function goesOn(hook: AnalysedHook, { print }: Output): boolean {
  const endings = intent.endingsAfter(hook, print);
  const isLost = hook.facts.exits.some(
    (exit) =>
      exit.code !== 0 &&
      canShareRun(exit, print) &&
      exit.time > print.time &&
      exit.how !== 'status' &&
      hook.facts.endings.every((ending) => ending.exit !== exit),
  );
  const isAnswered = stdoutOf(hook).some(
    (output) => output.is !== 'text' && output.print !== print && canShareRun(output.print, print),
  );
  return (
    !isLost &&
    !isAnswered &&
    endings.length > 0 &&
    endings.every(({ code, exit }) => code === 0 || (exit && intent.isOnErrorPath(exit))) &&
    !intent.refusalsOf(hook).some((refusal) => refusal === print)
  );
}

export const refusalWithoutExit = scriptRule({
  id: 'refusal-without-exit',
  summary: 'A hook says that something is blocked, and then exits 0.',
  explanation:
    'Words stop nothing. On exit 0 without a JSON decision, Claude Code goes on, and `systemMessage` is only shown to the user. Exit 2 after the message.',
  bad: shellGuard(shellScript(['echo "Blocked: no deploys." >&2'])),
  *judge(hook) {
    if (!canPrevent(hook.event) || intent.hasUnclearAnswer(hook)) return;
    for (const output of [...stdoutOf(hook), ...stderrOf(hook)]) {
      const words = wordsOf(output);
      const { print } = output;
      const isDecided =
        (intent.causeOf(print) ?? hook.handler.if) !== undefined || hasTrait(hook.event, 'beforeEveryCall');
      if (
        !isDecided ||
        intent.isOnErrorPath(print) ||
        !CLAIMS_TO_STOP.test(words) ||
        !intent.soundsLikeRefusal(words) ||
        !goesOn(hook, output)
      )
        continue;
      const message =
        'This says that something is refused, but the hook then exits 0 with no decision, so Claude Code goes on and does not block. Exit 2, with the reason on stderr.';
      yield { at: print.at, message };
    }
  },
});
