import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { answersOf } from '../../../analysis/printed-output.ts';
import { literal, optionsOf, type Value } from '../../../analysis/values.ts';
import { bashCall, ONLY_GOOD_BLOCKS } from '../../examples.ts';
import { checkIn, lineOf } from './support/checkers.ts';
import { mentions } from './support/code-search.ts';
import { DENIAL, shellGuard, shellScript } from './support/examples.ts';
import { isFreeText } from './support/payload-parts.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const ESCAPES = /escape|\\\\\\?"|tr -d|@json|tojson|jq -\w*R/i;

/** What stands between the quotes of a text. */
function quotedIn(value: Value): Value[] {
  let quotes = 0;
  return (value.kind === 'text' ? value.pieces : []).filter((piece) => {
    if (piece.kind === 'constant') quotes += String(piece.value).replace(/\\./gs, '').split('"').length - 1;
    return piece.kind !== 'constant' && quotes % 2 === 1;
  });
}

const partsOf = (value: Value): Value[] =>
  optionsOf(value).flatMap(({ value: one }) => (one.kind === 'text' ? one.pieces.flatMap(partsOf) : [one]));

/** Whether it is a program's report, or a file, which has several lines. */
function isManyLines(hook: AnalysedHook, value: Value): boolean {
  if (value.kind !== 'unknown' || mentions(hook, ESCAPES)) return false;
  if (value.textOf?.some((file) => /\.md$/.test(file))) return true;
  return (
    !mentions(
      hook,
      /\b(wc|tr|paste|awk|xargs)\b|grep -\w*[co]|(head|tail) -(n ?)?1\b|\blen\(|\.length|returncode *\}|status *\}/,
    ) &&
    hook.facts.commands.some(
      (command) =>
        value.from.includes(`program.${command.name}`) &&
        (checkIn(command) || /^git (status|diff)\b/.test(lineOf(command))),
    )
  );
}

const DENYING = JSON.stringify({ hookSpecificOutput: { ...DENIAL, permissionDecisionReason: 'No: %s' } });

export const textPastedIntoJson = scriptRule({
  id: 'text-pasted-into-json',
  summary: 'A command or a report is pasted into JSON, or into code, without escaping.',
  explanation:
    'One quote or line end in it makes the answer invalid, and Claude Code goes on as if the hook had said nothing. Build JSON with `jq -n --arg`, `json.dumps` or `JSON.stringify`, and give inline code its input on stdin.',
  bad: shellGuard(shellScript([`printf '${DENYING}' "$command"`])),
  proof: { ...ONLY_GOOD_BLOCKS, scenario: bashCall('echo "deploy"') },
  *judge(hook) {
    for (const { print } of firstOfEach(answersOf(hook), (answer) => answer.print.at.offset)) {
      const pasted = quotedIn(print.value).flatMap(partsOf);
      if (pasted.some((value) => isFreeText(value) || isManyLines(hook, value)))
        yield {
          at: print.at,
          message:
            'Text is pasted into this JSON as it is, so a quote or a line end in it makes Claude Code drop the answer. Build it with jq -n --arg, json.dumps or JSON.stringify.',
        };
    }
    for (const { at, name, args, stdin } of hook.facts.commands) {
      const flag = args.findIndex((arg) => /^-[ce]$/.test(literal(arg) ?? ''));
      const code = flag >= 0 ? args[flag + 1] : args.every((arg) => literal(arg) === '-') ? stdin : undefined;
      if (/^(python[\d.]*|node)$/.test(name) && code?.kind === 'text' && code.pieces.some(isFreeText))
        yield {
          at,
          message: `The payload is pasted into code for ${name}, so a quote or a backslash in it breaks that code, or runs as part of it. Pass it on stdin.`,
        };
    }
  },
});
