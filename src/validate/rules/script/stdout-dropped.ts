import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { answersOf, type Output, stderrOf, stdoutOf } from '../../../analysis/printed-output.ts';
import { endingsAfter, isOnErrorPath, refusalsOf, soundsLikeRefusal } from '../../../analysis/refusal-intent.ts';
import { knownText, literal } from '../../../analysis/values.ts';
import { accepts } from '../../../claude/contract/decisions.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { bashCall } from '../../examples.ts';
import { howToInform } from './support/advice.ts';
import { echoed, withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const REMINDER = 'Remember to run the tests.';
const FOR_CLAUDE =
  /\b(remind(er)?|remember|must|should|please|always|never|make sure|ensure|don't|do not|important|consider|instead|before you)\b/i;
const ONLY_READS =
  /^(jq|cat|e?grep|sed|awk|head|tail|tr|cut|wc|sort|date|ls|basename|dirname|python[\d.]*|node|bash|sh|uv)$|\.(sh|py|[cm]?js)$/;

/** Whether printing is all that the hook does. */
function onlyPrints(hook: AnalysedHook): boolean {
  const { commands, prints, ranUnknownCode } = hook.facts;
  const reads = commands.every(
    ({ name, args }) =>
      ONLY_READS.test(name) || (name === 'git' && /^(status|log|diff|branch|rev-parse)$/.test(literal(args[0]) ?? '')),
  );
  return (
    reads &&
    !ranUnknownCode &&
    prints.every(({ to }) => to !== 'file') &&
    answersOf(hook).length === 0 &&
    hook.facts.exits.every(({ code }) => code !== 2)
  );
}

const showsText = ({ is, print }: Output): boolean =>
  is === 'text'
    ? /[a-z]{2}/i.test(knownText(print.value))
    : is === 'unclear' &&
      print.to === 'stdout' &&
      (print.command?.name === 'git' ||
        (print.command?.name === 'cat' && /\.(md|txt)$/.test(knownText(print.command.args[0] ?? print.value))));

export const stdoutDropped = scriptRule({
  id: 'stdout-dropped',
  summary: 'A hook prints plain text that Claude never reads.',
  explanation:
    'Plain stdout reaches Claude on `SessionStart` and `UserPromptSubmit`, but not on tool events or `Stop`, and stderr on exit 0 never does. Put the text in `additionalContext`. The rule speaks when printing is all that the hook does, or when the text reads as an instruction.',
  bad: withCommand(`echo "${REMINDER}"`, {}, 'PostToolUse'),
  good: withCommand(
    echoed({ hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: REMINDER } }),
    {},
    'PostToolUse',
  ),
  proof: {
    scenario: bashCall('echo deploy', 'PostToolUse'),
    bad: { claudeReads: [] },
    good: { claudeReads: [REMINDER] },
  },
  *judge(hook) {
    const { event } = hook;
    const succeeds = ({ print }: Output): boolean =>
      !isOnErrorPath(print) &&
      endingsAfter(hook, print).every(({ code, exit }) => code === 0 || exit?.command || (exit && isOnErrorPath(exit)));
    const lost = [...(EVENTS[event].plainStdout ? [] : stdoutOf(hook)), ...stderrOf(hook)].filter(
      (output) => showsText(output) && succeeds(output),
    );
    const wordsOf = ({ print }: Output): string => knownText(print.value);
    const isIdle = onlyPrints(hook) && !(EVENTS[event].plainStdout && stdoutOf(hook).length > 0);
    const instruction = lost.find((output) => output.print.to === 'stdout' && FOR_CLAUDE.test(wordsOf(output)));
    const first = instruction ?? (isIdle ? lost[0] : undefined);
    if (
      !first ||
      answersOf(hook).length > 0 ||
      (soundsLikeRefusal(wordsOf(first)) && /block|denied/i.test(wordsOf(first)))
    )
      return;
    const stream = first.print.to === 'stdout' ? `plain stdout on ${event}` : 'stderr on exit 0';
    const advice = EVENTS[event].plainStdout ? 'Print it on stdout.' : howToInform(event);
    const isMeantToBeRead = accepts(event, 'context') && refusalsOf(hook).length === 0;
    const message = `Claude Code drops ${stream}, so Claude never reads this. ${advice}`;
    yield { at: first.print.at, message, severity: isMeantToBeRead ? 'warning' : 'info' };
  },
});
