import { stdoutOf } from '../../../analysis/printed-output.ts';
import { endsInRefusal, neverRefuses } from '../../../analysis/refusal-intent.ts';
import { knownText } from '../../../analysis/values.ts';
import { DENIAL, pythonGuard, pythonScript } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const ANSWER = JSON.stringify({ hookSpecificOutput: DENIAL });
const ANSWER_KEY = /decision|hookSpecificOutput|systemMessage|additionalContext|continue/i;
const FAULTS = {
  native: [
    "This prints an object in the language's own notation, which is not JSON",
    'Pass it through json.dumps or JSON.stringify.',
  ],
  quoted: ['This answer is serialised twice, which makes it a text and not an object', 'Serialise it once.'],
  wrapped: ['This prints the answer inside a list or other text', 'Print the one JSON object, and nothing else.'],
  broken: [
    'What this prints is not valid JSON',
    'Check its quotes, commas and line breaks, or build it with jq -n or a JSON library.',
  ],
};

export const outputIsNotJson = scriptRule({
  id: 'output-is-not-json',
  severity: 'error',
  summary: 'A hook prints an answer that is not valid JSON.',
  explanation:
    "Python's `print` and JavaScript's `console.log` write an object in their own notation, and JSON that is typed into an `echo` easily loses its quotes. Claude Code cannot read either, and goes on. Use `json.dumps`, `JSON.stringify` or `jq -n`.",
  bad: pythonGuard(pythonScript([`print(${ANSWER})`])),
  good: pythonGuard(pythonScript([`print(json.dumps(${ANSWER}))`])),
  *judge(hook) {
    for (const { is, print } of stdoutOf(hook)) {
      if (is === 'answer' || is === 'text' || is === 'unclear') continue;
      if (is === 'broken' && !ANSWER_KEY.test(knownText(print.value))) continue;
      const [fault, advice] = FAULTS[is];
      const isFatal = neverRefuses(hook) && !endsInRefusal(hook, print);
      const message = `${fault}, so Claude Code ignores the answer and goes on. ${advice}`;
      yield { at: print.at, message, severity: isFatal ? 'error' : 'warning' };
    }
  },
});
