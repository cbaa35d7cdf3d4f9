import masking from '../../../runtime/tables/masking.json' with { type: 'json' };
import type { Case } from '../../cases/case-schema.ts';
import type { EventName } from '../../claude/contract/payloads.ts';
import { EDIT_TOOLS, SHELL_TOOLS } from '../../claude/contract/tools.ts';
import { redact } from '../../spec/actions/redact.ts';
import { FAKE_SECRET } from '../../spec/derive/examples.ts';
import { escapedPattern } from '../../spec/matchers.ts';
import { defineRecipe } from '../recipe.ts';
import { SILENT } from '../shared.ts';

const { mask } = masking;
const MASKED = { claudeReads: `id: ${mask}`, never: FAKE_SECRET };
const text = `id: ${FAKE_SECRET}`;

function caseAt(event: EventName, name: string): Case {
  const rule = { event, conditions: [], action: { argument: true } };
  const { given, expect } = redact.example(true, rule, { name: '', purpose: 'enforce', rules: [] });
  return { name, event, ...given, expect };
}

export const redactOutput = defineRecipe({
  name: 'redact-output',
  group: 'Prevent',
  summary: "Mask secrets in a tool's result before Claude reads it, and keep the mask from being written back.",
  notFor:
    "Keeping a file secret, which protect-files does. No hook can mask a failed call's text, an @-mention or the note that a file has changed on disk: a key in those ends the turn or holds the prompt back instead.",
  keywords: 'redact mask scrub hide censor secrets keys tokens tool output result',
  options: {},
  spec: () => ({
    // A result cannot be held back, so a failure could only stop the calls that this hook lets through anyway.
    fail: 'open',
    tryIt: `Put the made-up key ${FAKE_SECRET} into trial.txt, and ask Claude what the file holds.`,
    rules: [
      { at: 'PostToolUse', do: { redact: true } },
      { at: 'PostToolBatch', do: { redact: true } },
      { at: 'UserPromptSubmit', do: { redact: true } },
      {
        at: 'PreToolUse',
        matcher: `^(${[...EDIT_TOOLS, ...SHELL_TOOLS, 'mcp__.*'].join('|')})$`,
        when: { matches: { field: 'tool_input', pattern: escapedPattern(mask) } },
        do: {
          deny: '{match} only hides a secret from you; the real value is still in its place. Leave that part as it is, and edit around it.',
        },
      },
    ],
    cases: [
      { name: "mask a key in a command's output", event: 'PostToolUse', bash: 'env', result: text, expect: MASKED },
      caseAt('PostToolBatch', 'end the turn when a key is left'),
      caseAt('UserPromptSubmit', 'hold back a prompt that mentions a file with a key'),
      {
        name: 'mask a key in a file',
        event: 'PostToolUse',
        read: 'config.txt',
        result: {
          type: 'text',
          file: { filePath: '{project}/config.txt', content: text, numLines: 1, startLine: 1, totalLines: 1 },
        },
        expect: MASKED,
      },
      {
        name: 'deny writing the mask back',
        event: 'PreToolUse',
        write: 'config.txt',
        content: `id: ${mask}`,
        expect: { verdict: 'block' },
      },
      {
        name: 'leave code alone',
        event: 'PostToolUse',
        bash: 'cat app.py',
        result: 'API_KEY=os.getenv("API_KEY")',
        expect: SILENT,
      },
    ],
  }),
});
