import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { mayPrecede } from '../../../analysis/control-flow.ts';
import { allEntries, answersOf } from '../../../analysis/printed-output.ts';
import { isOnErrorPath, refusalsOf } from '../../../analysis/refusal-intent.ts';
import { textAt } from '../../../analysis/source-positions.ts';
import { tagsOf, type Value } from '../../../analysis/values.ts';
import { isToolEvent } from '../../../claude/contract/events.ts';
import { ONLY_GOOD_BLOCKS } from '../../examples.ts';
import type { Problem } from '../../rule.ts';
import { lineOf } from './support/checkers.ts';
import { contentGuard, isFreeText, LARGE_WRITE, mayBeLarge, tagsWithin } from './support/payload-parts.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const READ = 'text=$(jq -r .tool_input.content)';

const isLargeText = (hook: AnalysedHook, value: Value): boolean =>
  isFreeText(value) && tagsOf(value).some((tag) => mayBeLarge(hook, tag));

function* earlyReaders(hook: AnalysedHook): Iterable<Problem> {
  for (const { at, last, earlier, pipefail, tested } of hook.facts.pipes) {
    if (!pipefail || !tested || !last || !/^e?grep( \S+)*? (-[a-zA-Z]*q|--quiet)/.test(lineOf(last))) continue;
    const isLarge =
      (last.input.some((tag) => mayBeLarge(hook, tag)) && !last.input.includes('payload')) ||
      earlier.some(
        ({ name, args }) => name === 'cat' && args.some((arg) => /file_path|transcript_path/.test(tagsOf(arg).join())),
      ) ||
      earlier.some((command) => /^git (diff|show)(?!.* --(name|stat))/.test(lineOf(command)));
    // The payload itself is one line, which grep reads to its end.
    if (isLarge || last.input.includes('payload.tool_input.command'))
      yield {
        at,
        message:
          'grep -q leaves at its first match. With more than 64 KB of text the writer then fails, and pipefail turns the match into a miss. Write grep -q … <<<"$text", or >/dev/null for -q.',
        severity: isLarge && refusalsOf(hook).length > 0 ? 'warning' : 'info',
      };
  }
}

function* longArguments(hook: AnalysedHook): Iterable<Problem> {
  const isLarge = (value: Value): boolean => isLargeText(hook, value);
  for (const { at, name, args, time, exported: given = [] } of hook.facts.commands) {
    const exported = [...given, ...hook.facts.exports.flatMap((one) => (one.time < time && one.value) || [])];
    const isExported = exported.some(isLarge);
    const isGuard = refusalsOf(hook).length > 0 && isToolEvent(hook.event);
    const isWhole = isGuard && exported.some((value) => isFreeText(value) && tagsOf(value).includes('payload'));
    if (/^(eval|source|echo|)$/.test(name) || !(isExported || isWhole || args.some(isLarge))) continue;
    const message = `${name} gets the payload's text in ${isExported || isWhole ? 'its environment' : 'an argument'}. Past 128 KB on Linux it cannot start: "Argument list too long". Pass the text on stdin.`;
    yield { at, message };
  }
}

function* earlyExits(hook: AnalysedHook): Iterable<Problem> {
  for (const answer of answersOf(hook)) {
    const { print } = answer;
    const isQueued =
      /^(console\.log|process\.stdout\.write)\(/.test(textAt(print.at)) &&
      !/=>|function|resolve/.test(textAt(print.at));
    // A rewrite is as long as its source. A message is long only if it quotes that source whole.
    const isLong = allEntries(answer).some(({ key, values }) =>
      values.some((value) =>
        key.startsWith('updated')
          ? tagsWithin(value).some((tag) => mayBeLarge(hook, tag))
          : (value.kind === 'text' ? value.pieces : [value]).some((piece) => isLargeText(hook, piece)),
      ),
    );
    if (!isQueued || !isLong) continue;
    const exit = hook.facts.exits.find(
      (one) => mayPrecede(print, one) && textAt(one.at).startsWith('process.exit(') && !isOnErrorPath(one),
    );
    if (exit)
      yield {
        at: exit.at,
        message:
          'process.exit cuts off a long answer before Node has written it, and Claude Code then drops it. Set process.exitCode, and let the script end.',
      };
  }
}

export const failsOnLargeInput = scriptRule({
  id: 'fails-on-large-input',
  summary: 'A hook works on a small file, and fails on a large one.',
  explanation:
    'Under `pipefail`, `echo "$text" | grep -q` is false for a long text that matches early. A payload in an exported variable or an argument keeps programs from starting. `process.exit` cuts off a long answer. Each lets the call through.',
  bad: contentGuard('Write', 'set -o pipefail', READ, 'if echo "$text" | grep -q deploy; then'),
  good: contentGuard('Write', 'set -o pipefail', READ, 'if grep -q deploy <<<"$text"; then'),
  proof: { ...ONLY_GOOD_BLOCKS, scenario: LARGE_WRITE },
  judge: (hook) =>
    firstOfEach(
      [...earlyReaders(hook), ...[...longArguments(hook)].slice(0, 1), ...earlyExits(hook)],
      ({ message, severity }) => message + severity,
    ),
});
