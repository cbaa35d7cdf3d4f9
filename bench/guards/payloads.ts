import { table } from '../../scripts/docs/markdown.ts';
import type { EventName } from '../../src/claude/contract/payloads.ts';
import { findRecipe } from '../../src/recipes/index.ts';
import { exampleSpec } from '../../src/recipes/resolve.ts';
import { languagesFor } from '../../src/spec/languages/index.ts';
import { ourHook, payloadText } from './contenders.ts';
import { type Folders, timeInTurns } from './measure.ts';

const SIZES = [100_000, 1_000_000, 10_000_000];
const LINE = 'const token = await read("key", 12345); // some ordinary text\n';

const bash = (text: string): Record<string, unknown> => ({
  tool_name: 'Bash',
  tool_input: { command: `cat > a.ts <<'END'\n${text}END` },
});

/** Where each hook meets a large text. */
const LOADS: [recipe: string, event: EventName, fields: (text: string) => Record<string, unknown>][] = [
  ['dangerous-commands', 'PreToolUse', bash],
  ['protect-files', 'PreToolUse', bash],
  ['block-secrets', 'PreToolUse', (content) => ({ tool_name: 'Write', tool_input: { file_path: '/a.ts', content } })],
  ['failure-advice', 'PostToolUseFailure', (error) => ({ error })],
  ['audit-log', 'PostToolUse', bash],
];

export function payloadSizes(arena: Folders): string {
  const rows = LOADS.flatMap(([recipe, event, fields]) =>
    languagesFor(exampleSpec(findRecipe(recipe))).map((language) => {
      const line = ourHook(arena, recipe, language);
      const inputs = SIZES.map((size) => payloadText(arena, event, fields(LINE.repeat(size / LINE.length))));
      const times = timeInTurns(
        arena,
        inputs.map((input) => ({ line, input })),
        3,
      );
      return [`${recipe}, ${language}`, ...times.map((ms) => `${ms.toFixed(0)} ms`)];
    }),
  );
  return table(['Payload of', '100 KB', '1 MB', '10 MB'], rows);
}
