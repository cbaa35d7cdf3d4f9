import { mayPrecede } from '../../../analysis/control-flow.ts';
import { answersOf } from '../../../analysis/printed-output.ts';
import { heedsExitTwo } from '../../../analysis/refusal-intent.ts';
import { textAt } from '../../../analysis/source-positions.ts';
import { tagsOf } from '../../../analysis/values.ts';
import { bashCall } from '../../examples.ts';
import { checkIn, FAILING_TESTS } from './support/checkers.ts';
import { mentions } from './support/code-search.ts';
import { withCommand } from './support/examples.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

/** These report on stderr. */
const ON_STDERR = /jest|unittest|cargo (check|clippy)|go vet|deno|black|prettier|biome/;

export const failuresOnStdout = scriptRule({
  id: 'failures-on-stdout',
  summary: "A gate exits 2, but its check's failures are on stdout.",
  explanation:
    'Most test runners and linters report on stdout, which Claude Code drops on exit 2. Claude is stopped, and does not learn what failed. Send the output to stderr.',
  bad: { ...FAILING_TESTS, ...withCommand('npm test --silent || exit 2') },
  good: { ...FAILING_TESTS, ...withCommand('npm test --silent >&2 || exit 2') },
  proof: {
    scenario: bashCall(),
    bad: { verdict: 'block', claudeReads: ['No stderr output'] },
    good: { verdict: 'block', claudeReads: ['Sum is wrong.'] },
  },
  *judge(hook) {
    const { commands, prints, endings } = hook.facts;
    if (!heedsExitTwo(hook.event) || answersOf(hook).length > 0) return;
    for (const command of firstOfEach(commands, ({ at }) => at)) {
      const check = checkIn(command);
      if (!check || ON_STDERR.test(check)) continue;
      const sameCall = commands.filter(({ at }) => at === command.at);
      const isItsTag = (tag: string): boolean => sameCall.some(({ name }) => tag === `program.${name}`);
      const blocks = endings.some(
        ({ code, exit }) =>
          code === 2 &&
          exit &&
          exit.when.some(
            ({ from, sense }) =>
              (mayPrecede(command, exit) && from.some(isItsTag)) ||
              (sense === 'error' && command.sharesOutput && exit.at.offset > command.at.offset),
          ),
      );
      const its = prints.filter((print) => print.time > command.time && tagsOf(print.value).some(isItsTag));
      const isHalfRead =
        command.sharesOutput === false &&
        mentions(hook, /(?<!sys|process)\.stderr\b/) &&
        !mentions(hook, /stdout\b(?!=)|2>&1|\.output\b/i);
      // With nothing at all on stderr, a script's own print is for reason-not-on-stderr.
      const hasHeading = prints.some((print) => print.time > command.time && print.to === 'stderr');
      const isDropped =
        command.sharesOutput || its.some((print) => (print.command || hasHeading) && print.to === 'stdout');
      const isPassedOn =
        its.some((print) => print.to === 'stderr' && !print.command) ||
        /&2|stdout=sys\.stderr/.test(textAt(command.at));
      if (!blocks || !(isHalfRead || (isDropped && !isPassedOn))) continue;
      const message = `${check} reports on stdout, which Claude Code drops on exit 2, so Claude never reads what failed. Send its output to stderr, as with >&2.`;
      yield { at: command.at, message };
    }
  },
});
