import type { AnalysedHook } from '../../../analysis/analyse-handlers.ts';
import { answersOf } from '../../../analysis/printed-output.ts';
import { literal, optionsOf, type Value } from '../../../analysis/values.ts';
import { bashCall, ONLY_GOOD_BLOCKS } from '../../examples.ts';
import { checkIn, lineOf } from './support/checkers.ts';
import { mentions } from './support/code-search.ts';
import { DENIAL, shellGuard, shellScript } from './support/examples.ts';
import { FREE_TEXT, isFreeText } from './support/payload-parts.ts';
import { firstOfEach, scriptRule } from './support/script-rule.ts';

const ESCAPES = /[eE]scape|ESCAPE|\\\\\\?"|tr -d|@json|tojson|jq -\w*R/;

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

/** What may leave a single word or a number of a text. */
const REDUCES =
  /\b(wc|tr|paste|awk|sed|xargs|basename|split|group|match|BASH_REMATCH)\b|cut -d|grep -\w*[co]|(head|tail) -(n ?)?1\b|\blen\(|\.length|returncode *\}|status *\}|\$\{#|\$\{\w+[%#/]/;
const GIT_REPORT = /^git (status|diff|log(?!.* -(n ?)?1\b))\b/;

/** Whether it is a program's report, a file or a stretch of free text, which can hold quotes and line ends. */
function isRawText(hook: AnalysedHook, value: Value): boolean {
  if (value.kind !== 'unknown' || mentions(hook, ESCAPES)) return false;
  if (value.textOf?.some((file) => /\.md$/.test(file))) return true;
  if (mentions(hook, REDUCES)) return false;
  if (value.from.length > 0 && value.from.every((tag) => FREE_TEXT.test(tag))) return value.sense !== 'match';
  const sources = hook.facts.commands.filter(({ name }) => value.from.includes(`program.${name}`));
  return sources.some(checkIn) || (sources.length > 0 && sources.every((command) => GIT_REPORT.test(lineOf(command))));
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
      if (pasted.some((value) => isFreeText(value) || isRawText(hook, value)))
        yield {
          at: print.at,
          message:
            'Text is pasted into this JSON as it is, so a quote or a line end in it makes Claude Code drop the answer. Build it with jq -n --arg, json.dumps or JSON.stringify.',
        };
    }
    for (const { at, name, args, stdin } of hook.facts.commands) {
      const flag = args.findIndex((arg) => /^-[ce]$/.test(literal(arg) ?? ''));
      const code = flag >= 0 ? args[flag + 1] : args.every((arg) => literal(arg) === '-') ? stdin : undefined;
      // As a program, echo is started by Python or JavaScript, through a shell.
      const isEchoed = name === 'echo' && args.some(isFreeText);
      if (isEchoed || (/^(python[\d.]*|node)$/.test(name) && code?.kind === 'text' && code.pieces.some(isFreeText)))
        yield {
          at,
          message: `The payload is pasted into code for ${name}, so a quote or a backslash in it breaks that code, or runs as part of it. Pass it on stdin.`,
        };
    }
  },
});
