import { markerFiles, stubFor } from '../../spec/derive/examples.ts';
import type { SpecRule } from '../../spec/schema.ts';
import { defineRecipe } from '../recipe.ts';
import { nothingFound, SECONDS, SILENT } from '../shared.ts';
import { TEST_COMMANDS } from '../toolchains.ts';

function gate(command: string, projectHas?: readonly string[]): SpecRule {
  return {
    at: 'Stop',
    when: { ...(projectHas && { projectHas: [...projectHas] }), fails: { command, skipUnchanged: true } },
    do: {
      blockOnce: `\`${command}\` did not pass. Fix it, or tell the user why you cannot. Its output ends:\n{match}`,
    },
  };
}

export const testGate = defineRecipe({
  name: 'test-gate',
  group: 'Gate',
  summary: 'Before Claude finishes a turn that changed files, run the tests, and send it back once if they fail.',
  notFor: 'A slow suite, which would hold up every turn: name a quick subset, and leave the rest to CI.',
  keywords: `tests pass passing green red failing broken regression done finish stop complete suite specs unit pytest
    jest vitest rspec cargo typecheck type checker tsc build compile`,
  options: {
    command: { kind: 'text', about: 'The check that must pass.', default: ({ testCommand }) => testCommand },
    timeout: { ...SECONDS, default: '300' },
  },
  spec({ command }) {
    const rules = command ? [gate(command)] : TEST_COMMANDS.map((each) => gate(each.command, each.markers));
    const { command: first = '', markers = [] } = command ? { command } : (TEST_COMMANDS[0] ?? {});
    const failing = { git: true, files: markerFiles(markers), ...stubFor(first, { exit: 1 }) };
    return {
      notes: command ? [] : [nothingFound('test command', 'command', TEST_COMMANDS)],
      tryIt: 'Ask Claude to add a test that fails, and to stop there.',
      rules,
      moreCases: [
        { name: 'skip the check when nothing changed', ...failing, expect: SILENT },
        {
          name: 'never block twice in a row',
          ...failing,
          changes: { 'changed.txt': 'new' },
          payload: { stop_hook_active: true },
          expect: SILENT,
        },
      ],
    };
  },
});
