import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { unsettled } from '../../../analysis/control-flow.ts';
import type { Fact } from '../../../analysis/facts.ts';
import { dependsOn, refusalsOf } from '../../../analysis/refusal-intent.ts';
import type { FileSpan } from '../../../analysis/source-positions.ts';
import { codeOf } from '../../../analysis/unreached-refusals.ts';
import { tagsOf } from '../../../analysis/values.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { isToolEvent } from '../../../claude/contract/events.ts';
import type { Problem } from '../../rule.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const lineAt = ({ in: { text }, offset }: FileSpan): string =>
  /.*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))?.[0] ?? '';

/** A harmless use of the arguments: the script's own name, an option, one with a default, or passing all of them on. */
const NOT_FOR_THE_PAYLOAD =
  /sys\.argv\[0\]|process\.argv\[1\].*import\.meta|import\.meta.*argv\[1\]|["' ]--(?!command|cmd|file|path|tool|input|prompt|payload)[a-z]{2}|["']-[a-z]["']|\$\{\d:?-[^}$]|"\$@"[; ]*(fi|\})?\s*$/;

function* fromArguments({ facts, event }: AnalysedHook): Iterable<Problem> {
  const needsPayload = isToolEvent(event) || hasTrait(event, 'onEveryPrompt');
  const first = facts.missingArguments.find(({ at }) => !NOT_FOR_THE_PAYLOAD.test(lineAt(at)));
  const mayReadIt =
    facts.payloadReads.length > 0 ||
    (facts.ranUnknownCode && facts.launches.some(({ script }) => /stdin/.test(script?.text ?? 'stdin')));
  if (!first || !needsPayload || mayReadIt) return;
  const message =
    'Claude Code passes a hook no arguments of its own, so this one is always missing. Read the JSON on stdin.';
  yield { at: first.at, message, severity: 'warning' };
}

/** A hook that names the payload's fields, though nothing in it reads stdin. */
function* fromElsewhere(hook: AnalysedHook): Iterable<Problem> {
  const { payloadReads, emptyReads, missingArguments, variables, ranUnknownCode, commands, tests } = hook.facts;
  const hasOtherCause = missingArguments.length + emptyReads.length + variables.length > 0;
  const mayReadIt =
    payloadReads.length > 0 ||
    ranUnknownCode ||
    commands.some(
      ({ name, input }) => input.includes('payload') && !/^(jq|e?grep|cat|sh|bash|python3?|node)$|\./.test(name),
    );
  const decides = refusalsOf(hook).length > 0 && tests.length > 0;
  if (hasOtherCause || mayReadIt || !decides || !/[."'](tool_input|tool_name)\b/.test(codeOf(hook))) return;
  const message =
    'This hook judges the fields of a payload, but never reads the stdin that Claude Code gives it. Read the JSON there.';
  yield { at: hook.at, message, severity: 'warning' };
}

/** Whether a script that is given arguments reads only under a test, which those arguments may well settle. */
function isBehindFlag({ facts }: AnalysedHook, read: Fact): boolean {
  const launch = facts.launches.findLast(({ file, time }) => file === read.at.in.file && time < read.time);
  const isItsFirst = facts.payloadReads.every(({ at }) => at.in !== read.at.in);
  if (!launch || launch.args.length === 0 || !isItsFirst) return false;
  return unsettled(read.when, launch.when).length > 0;
}

export const payloadNotThere = scriptRule({
  id: 'payload-not-there',
  severity: 'error',
  summary: 'A hook expects the payload as an argument, reads stdin when it is already gone, or does not parse it.',
  explanation:
    'The payload comes once, on stdin. A second `jq` or `cat` gets nothing, and so does code that is itself fed through a here-document. Read stdin into a variable first, and use that.',
  bad: shellGuard(shellScript().replace('command=', 'tool=$(jq -r .tool_name)\ncommand=')),
  *judge(hook) {
    yield* [...fromArguments(hook), ...fromElsewhere(hook)];
    const [unparsed] = hook.facts.fields.length === 0 ? hook.facts.unparsedReads : [];
    if (unparsed)
      yield {
        at: unparsed.at,
        message:
          'This asks for a field of the text on stdin, which has none, so the hook never sees it. Parse the JSON first.',
        severity: 'warning',
      };
    const { emptyReads, tests, commands, prints } = hook.facts;
    const used = [
      ...tests.flatMap(({ from }) => from),
      ...[
        ...commands.flatMap(({ args }) => args),
        ...prints.filter(({ to }) => to !== 'nowhere').map(({ value }) => value),
      ].flatMap((value) => tagsOf(value)),
    ];
    const read = emptyReads.find((one) => !isBehindFlag(hook, one));
    if (!read || /@(functools\.)?(lru_)?cache/.test(read.at.in.text) || !used.includes('reread')) return;
    const message =
      read.cause === 'consumed'
        ? 'Stdin has been read already, so this second read gets nothing and the hook never sees the payload here. Read it once, into a variable.'
        : 'This code is itself passed on stdin, in place of the payload, so this read gets nothing. Pass the code with -c, or put it in a file.';
    const refusals = refusalsOf(hook);
    const isBlind =
      !hook.facts.ranUnknownCode &&
      refusals.length > 0 &&
      refusals.every(
        (one) =>
          dependsOn(one, 'reread') &&
          !one.when.some(({ from }) => from.includes('reread') && from.some((tag) => tag.startsWith('payload'))),
      );
    yield { at: read.at, message, severity: isBlind ? 'error' : 'warning' };
  },
});
