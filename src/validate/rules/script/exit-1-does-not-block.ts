import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { effectsOf } from '../../../analysis/answer-effects.ts';
import { alwaysHappensWith } from '../../../analysis/control-flow.ts';
import type { Exit } from '../../../analysis/facts.ts';
import { answersOf, stdoutOf } from '../../../analysis/printed-output.ts';
import * as intent from '../../../analysis/refusal-intent.ts';
import { knownText } from '../../../analysis/values.ts';
import { canPrevent, hasTrait } from '../../../claude/contract/event-traits.ts';
import { EVENTS } from '../../../claude/contract/events.ts';
import type { Severity } from '../../rule.ts';
import { isSamePlace, toExitTwo } from './support/code-edits.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const REPORTS_TROUBLE =
  /invalid (json|input|payload)|not (found|installed|set)|\bno [\w .]{1,40} (found|available)\b|\b(usage|missing|unexpected|malformed|pars(e|ing)|is required)\b|(failed|unable) to|\b(hook|runner) failed|could ?n.?t|cannot (find|open)/i;
const IS_NOTICE = /\b(note|notice|tip|hint|info|fyi|consider|remind\w*|suggest\w*|caution|careful)\b|⚠/i;
const RUNNER =
  /^(npm|npx|pnpm|yarn|bunx?|deno|node|make|just|cargo|go|uvx?|poetry|python[\d.]*|ruff|biome|bundle|composer|mvnw?|gradlew?|dotnet|mix|xargs)$/;
const CHECKER =
  /\b(test|tests|pytest|jest|vitest|tsc|\w*lint|(type|shell)?check|flake8|rubocop|mypy|pyright|vet|clippy|verify|gitleaks)\b/;

const COULD_NOT_START =
  /\b(runner|launcher) failed|(could ?n.?t|cannot|failed to|unable to) (start|spawn|launch|run|exec)|is not installed|ENOENT|killed by/i;
const TESTS_FOR_NO_START = /\.(error|signal)\b(?!\()|status\s*===?\s*null|(-eq|=) *"?12[67]\b|returncode\s*<\s*0/;

/** Whether it reports a program that could not start, which says nothing about the call. */
function followsFailedStart({ at }: Exit, words: string): boolean {
  const before = at.in.text.slice(Math.max(at.offset - 400, 0), at.offset);
  const test = before.match(/\b(el)?if\b.*|\belse\b|^\s*(fi|\})\s*$/gm)?.at(-1) ?? '';
  return COULD_NOT_START.test(words) || TESTS_FOR_NO_START.test(test);
}

/** Whether it follows from a failed test run or linter. */
function followsCheck({ facts }: AnalysedHook, exit: Exit): boolean {
  // An unknown program that is the whole hook may well use the right exit codes.
  if (exit.command && !CHECKER.test(exit.command.name) && !RUNNER.test(exit.command.name)) return false;
  const cause = intent.causeOf(exit);
  const failed = exit.command
    ? [exit.command]
    : facts.commands.filter(({ name }) => cause?.sense === 'failure' && cause.from.includes(`program.${name}`));
  return failed.some(({ name, args }) => CHECKER.test([name, ...args.map((arg) => knownText(arg))].join(' ')));
}

/** Whether the hook is a bare test, such as `! grep -q …`, whose status is all that it gives. */
function isBareTest(hook: AnalysedHook): boolean {
  const { commands, prints } = hook.facts;
  return (
    commands.every(({ name }) => /^(jq|e?grep|cat|bash|sh)$|\.sh$/.test(name)) &&
    stdoutOf(hook).length === 0 &&
    prints.every(({ to }) => to !== 'file')
  );
}

function severityOf(hook: AnalysedHook, exit: Exit): Severity | undefined {
  const words = intent.textPrintedBefore(hook, exit);
  const cause = intent.causeOf(exit);
  const prevents = canPrevent(hook.event);
  const mayBeCaught = exit.how === 'thrown' && hook.facts.exits.some(({ code }) => code === 2);
  if (
    intent.isOnErrorPath(exit) &&
    !(cause?.sense === 'absent' && /\bblock(ed|ing)\b/i.test(words) && intent.soundsLikeRefusal(words))
  )
    return undefined;
  if (intent.soundsLikeRefusal(words) && exit.code)
    return prevents && intent.neverRefuses(hook) && !intent.isOnErrorPath(exit) && !mayBeCaught ? 'error' : 'warning';
  if (followsFailedStart(exit, words)) return undefined;
  if (intent.soundsHarmless(words) && !followsCheck(hook, exit)) return undefined;
  if (intent.refusalsOf(hook).length > 0) {
    // In a script that also has an exit 2, an exit 1 may be a notice for the user.
    const isVerdict = prevents && exit.how === 'written' && cause?.sense === 'match' && intent.isAboutContent(cause);
    return isVerdict && !REPORTS_TROUBLE.test(words) && !IS_NOTICE.test(words) ? 'warning' : undefined;
  }
  if (followsCheck(hook, exit)) {
    const alsoMends = exit.command?.args.some((arg) => /^--(fix|write)/.test(knownText(arg)));
    return alsoMends && !prevents ? 'info' : 'warning';
  }
  if (
    exit.code === undefined ||
    REPORTS_TROUBLE.test(words) ||
    (exit.how === 'status' && !(prevents && isBareTest(hook)))
  )
    return undefined;
  if (!cause) return prevents && words !== '' ? 'warning' : undefined;
  const isVerdict = cause.sense === 'match' || (cause.sense === 'miss' && intent.isAboutContent(cause));
  const isGate = prevents && words !== '' && !/^(absent|error)$/.test(cause.sense);
  return isVerdict || isGate ? 'warning' : undefined;
}

export const exitOneDoesNotBlock = scriptRule({
  id: 'exit-1-does-not-block',
  severity: 'error',
  summary: 'A hook refuses with an exit code other than 2.',
  explanation:
    'Only exit 2 blocks. Claude Code treats any other code, and an uncaught error, as a broken hook: it shows the user a notice and goes on. An exit 1 that reports a real error is left alone, as is one that `"onFailure": "block"` turns into a block. It is an error when the message says that something is refused and the hook has no other way to refuse.',
  bad: shellGuard(shellScript(['echo "Blocked: no deploys." >&2', 'exit 1'])),
  unsafelyFixable: true,
  *judge(hook) {
    const { event, facts, handler } = hook;
    if (intent.failsClosed(hook) || !(intent.heedsExitTwo(event) || canPrevent(event)) || handler.async) return;
    const exits = facts.endings.flatMap(({ code, exit }) => (exit && code !== 0 && code !== 2 ? [exit] : []));
    const answered = (exit: Exit): boolean =>
      answersOf(hook).some((answer) => alwaysHappensWith(answer.print, exit) && effectsOf(answer, event).length > 0);
    const judged = exits.flatMap((exit) => {
      const severity = answered(exit) ? undefined : severityOf(hook, exit);
      return severity ? [{ exit, severity }] : [];
    });
    for (const { exit, severity } of firstOfEach(judged, (one) => `${one.exit.at.in.file} ${one.exit.at.offset}`)) {
      const what =
        exit.how === 'thrown'
          ? 'An uncaught error is exit 1, which Claude Code treats'
          : `Claude Code treats ${exit.code ? `exit ${exit.code}` : "this command's failure, unless its code is 2,"}`;
      const result =
        EVENTS[event].exit2.reader === 'claude' && !canPrevent(event) ? 'does not tell Claude' : 'does not block';
      const advice = hasTrait(event, 'usesDecisionObject')
        ? 'Print "decision": {"behavior": "deny"} in hookSpecificOutput.'
        : 'Use exit 2, with the reason on stderr.';
      const message = `${what} as a broken hook: it goes on, and ${result}. ${advice}`;
      // An exit that also reports errors would then block on those too.
      const isShared = exits.some(
        (other) => isSamePlace(other.codeAt ?? other.at, exit.codeAt ?? exit.at) && intent.isOnErrorPath(other),
      );
      const unsafeFix = intent.heedsExitTwo(event) && !isShared ? toExitTwo(exit) : undefined;
      yield { at: exit.at, message, severity, unsafeFix };
    }
  },
});
