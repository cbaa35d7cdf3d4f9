import { effectsOf } from '../../../analysis/answer-effects.ts';
import { fieldsOf, matchedToolsOf, TOOL_FIELDS } from '../../../analysis/matched-tools.ts';
import { allEntries, answersOf, entryOf, objectsIn } from '../../../analysis/printed-output.ts';
import { bashCall } from '../../examples.ts';
import { lines, pythonGuard } from './support/examples.ts';
import { scriptRule } from './support/script-rule.ts';

const rewriter = (rest: string): string =>
  lines(
    'import json, sys',
    'call = json.load(sys.stdin)["tool_input"]',
    `changed = {${rest}"command": call["command"] + " --dry-run"}`,
    'print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "updatedInput": changed}}))',
  );

export const partialUpdatedInput = scriptRule({
  id: 'partial-updated-input',
  summary: '`updatedInput` holds only the field that changes.',
  explanation:
    'It replaces the whole input. Claude Code refuses a call that then lacks a required field, such as the `content` of a Write, and a Bash call loses its timeout. Copy `tool_input`, and change the copy.',
  bad: pythonGuard(rewriter('')),
  good: pythonGuard(rewriter('**call, ')),
  proof: {
    scenario: { ...bashCall(), fields: { tool_name: 'Bash', tool_input: { command: 'echo deploy', timeout: 5000 } } },
    bad: { updatedInput: { command: 'echo deploy --dry-run' } },
    good: { updatedInput: { command: 'echo deploy --dry-run', timeout: 5000 } },
  },
  *judge(hook) {
    for (const answer of answersOf(hook)) {
      const entry = effectsOf(answer, hook.event).length > 0 ? entryOf(allEntries(answer), 'updatedInput') : undefined;
      for (const { entries, open } of objectsIn(entry)) {
        const fitting = matchedToolsOf(hook).tools.filter((tool) =>
          [...entries.keys()].every((key) => fieldsOf(tool).includes(key)),
        );
        const lacks = fitting.map((tool) => ({
          tool,
          required: TOOL_FIELDS[tool].required.filter((key) => !entries.has(key)),
        }));
        const nearest = lacks.find(({ required }) => required.length === 0) ?? lacks[0];
        if (!entry || open || !nearest) continue;
        const { tool, required } = nearest;
        const optional = TOOL_FIELDS[tool].optional.slice(0, 3).filter((key) => !entries.has(key));
        const result =
          required.length > 0
            ? `without ${required.join(' and ')} Claude Code refuses the ${tool} call`
            : `the ${tool} call loses its ${optional.join(', ')}`;
        if (required.length === 0 && optional.length < Math.max(Math.min(TOOL_FIELDS[tool].optional.length, 3), 1))
          continue;
        const isSure = required.length > 0 && !matchedToolsOf(hook).hasOthers;
        const message = `updatedInput replaces the whole input, so ${result}. Copy tool_input, and change the copy.`;
        yield { at: entry.at, message, severity: isSure ? 'error' : 'warning' };
      }
    }
  },
});
