import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { isToolEvent } from '../../../claude/contract/events.ts';
import { bashCall, ONLY_GOOD_BLOCKS } from '../../examples.ts';
import type { FileTree } from '../../rule.ts';
import { withCommand } from './support/examples.ts';
import { isFreeText, tagsWithin } from './support/payload-parts.ts';
import { scriptRule } from './support/script-rule.ts';

const guard = (print: string): FileTree =>
  withCommand(
    `input=$(cat); case $(${print} "$input" | jq -r .tool_input.command) in *deploy*) echo No. >&2; exit 2;; esac`,
  );

export const jsonThroughEcho = scriptRule({
  id: 'json-through-echo',
  summary: 'JSON goes through an `echo` that reads its backslashes.',
  explanation:
    'The `echo` of `/bin/sh`, which also runs command lines, turns `\\n` into a line end, as `echo -e` and a `printf` format do. The JSON is then invalid for any text of two lines, and a guard lets it through. Write `printf \'%s\' "$input"`.',
  bad: guard('echo'),
  good: guard('printf %s'),
  proof: { ...ONLY_GOOD_BLOCKS, scenario: bashCall('echo one\necho deploy') },
  *judge(hook) {
    const { event, facts } = hook;
    const hasFreeText = isToolEvent(event) || hasTrait(event, 'hasPrompt') || hasTrait(event, 'beforeStop');
    const first = facts.unescapedJson.find(({ json, at }) => {
      if (!isFreeText(json))
        return tagsWithin(json).some((tag) => /^(program\.|file$|payload\.tool_input\.(command|content))/.test(tag));
      // A search of the text is not hurt.
      return (
        hasFreeText && !/^["'\\ ]*\| *e?grep/.test(at.in.text.slice(at.offset + at.length, at.offset + at.length + 16))
      );
    });
    if (first)
      yield {
        at: first.at,
        message: `This turns each \\n in the JSON into a line end, so it no longer parses when a text has two lines. Write printf '%s' "$variable".`,
      };
  },
});
