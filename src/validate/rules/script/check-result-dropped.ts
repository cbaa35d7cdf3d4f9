import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { stderrOf, stdoutOf } from '../../../analysis/printed-output.ts';
import { dependsOn, endingsAfter, heedsExitTwo, isOnErrorPath, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { hasUnreachedRefusal } from '../../../analysis/unreached-refusals.ts';
import { knownText, tagsOf } from '../../../analysis/values.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import { bashCall } from '../../examples.ts';
import type { Problem } from '../../rule.ts';
import { howToInform } from './support/advice.ts';
import { checkIn, FAILING_TESTS } from './support/checkers.ts';
import { isSamePlace } from './support/code-edits.ts';
import { isAllWritten, mentions } from './support/code-search.ts';
import { withCommand } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const WARNS =
  /\b(warn(ing)?|caution|violations?|detected|remind(er)?|must|should|consider|avoid|do not|don't|forbidden|deprecated|found|contains|exceeds|too (long|large|many)|invalid|not valid|fix|errors?|fail(s|ed|ing)|missing|lacks|over \S+|issues?|problems?|please|needs?|instead)\b|⚠|❌|🚨/i;
const ABOUT_THE_HOOK =
  /not (found|installed|available|set)|skip|could not|couldn't|cannot|unable|failed to|install|\bno \w+.* (found|detected)|debug|✅|✓|format/i;

/** Whether the hook has any way of telling Claude or the user something. */
const reports = (hook: AnalysedHook): boolean =>
  !isAllWritten(hook) ||
  refusalsOf(hook).length > 0 ||
  hook.facts.exits.some(({ code }) => code === 2) ||
  hasUnreachedRefusal(hook) ||
  mentions(hook, /additionalContext|systemMessage|terminalSequence|decision|notify|osascript|curl|fetch\(/i);

function* droppedChecks(hook: AnalysedHook): Iterable<Problem> {
  const { commands, prints, endings } = hook.facts;
  const command = commands.findLast((one) => checkIn(one));
  // A hook that gives a failing code of its own is for exit-1-does-not-block.
  if (!command || hook.facts.exits.some((exit) => exit.code && exit.how === 'written' && exit.time > command.time))
    return;
  const tag = `program.${command.name}`;
  const isKept = prints.some(
    ({ to, value, when }) => to === 'file' && [...tagsOf(value), ...when.flatMap(({ from }) => from)].includes(tag),
  );
  const decides = commands.some(
    (other) => dependsOn(other, tag) && /^(git|touch|rm|mv|cp|afplay|say)$/.test(other.name),
  );
  // make and just exit 2 on some failures, and any other code is at least shown to the user.
  const isShown = endings.some(({ code, exit }) => code !== 0 && !(exit && isOnErrorPath(exit)));
  if (
    isKept ||
    decides ||
    (isShown && (/^(make|just)$/.test(command.name) || endings.some(({ code, exit }) => code === undefined && !exit)))
  )
    return;
  const why = isShown ? 'the hook does not turn its failure into exit 2' : 'the hook exits 0 whatever it finds';
  yield {
    at: command.at,
    message: `Claude never learns the result of ${checkIn(command)}: ${why}. On a failure, print the output on stderr and exit 2.`,
  };
}

function* droppedWarnings(hook: AnalysedHook): Iterable<Problem> {
  const first = [...stderrOf(hook), ...stdoutOf(hook)].find(({ is, print }) => {
    const text = knownText(print.value);
    const isFinding = print.when.some(
      ({ from }) => from.length === 0 || from.some((tag) => /^(payload\.(tool_|prompt)|program\.|file)/.test(tag)),
    );
    const isLost = print.to === 'stderr' || !EVENTS[hook.event].plainStdout;
    const succeeds = endingsAfter(hook, print).every(({ code, exit }) => code === 0 || (exit && isOnErrorPath(exit)));
    return (
      (is === 'text' || (is !== 'answer' && print.value.kind === 'text')) &&
      isLost &&
      isFinding &&
      succeeds &&
      !isOnErrorPath(print) &&
      WARNS.test(text) &&
      !ABOUT_THE_HOOK.test(text)
    );
  });
  if (first)
    yield {
      at: first.print.at,
      message: `The hook exits 0 after this warning, so neither Claude nor the user reads it. ${howToInform(hook.event)}`,
    };
}

export const checkResultDropped = scriptRule({
  id: 'check-result-dropped',
  summary: 'A hook makes a check whose result never reaches Claude.',
  explanation:
    'On exit 0 Claude Code drops stderr, and on tool events and `Stop` plain stdout too. A test, a linter or a warning that only prints is wasted there. Exit 2 with the findings on stderr, or put them in `additionalContext`.',
  bad: { ...FAILING_TESTS, ...withCommand('npm test --silent 2>&1 | head -n 20', {}, 'PostToolUse') },
  good: { ...FAILING_TESTS, ...withCommand('npm test --silent >&2 || exit 2', {}, 'PostToolUse') },
  proof: {
    scenario: bashCall('echo deploy', 'PostToolUse'),
    bad: { claudeReads: [], userSees: [] },
    good: { claudeReads: ['Sum is wrong.'] },
  },
  *judge(hook, found) {
    const { event, handler } = hook;
    if (!heedsExitTwo(event) || handler.onFailure === 'block' || reports(hook)) return;
    const [first] = [...(EVENTS[event].plainStdout ? [] : droppedChecks(hook)), ...droppedWarnings(hook)];
    if (!first) return;
    // A finding about one line of a dropped message stands for its other lines too.
    const printed = hook.facts.prints.flatMap(({ at, command }) => (command ? [] : [at]));
    const places = printed.some((at) => isSamePlace(at, first.at)) ? printed : [first.at];
    if (!found.some(({ at, severity }) => severity !== 'info' && places.some((place) => isSamePlace(place, at))))
      yield first;
  },
});
