import { markerFiles, stubFor } from '../../spec/derive/examples.ts';
import type { SpecRule } from '../../spec/schema.ts';
import { defineRecipe } from '../recipe.ts';
import { nothingFound, SECONDS, SILENT } from '../shared.ts';
import { TEST_COMMANDS } from '../toolchains.ts';

export const checkBeforeCommit = defineRecipe({
  name: 'check-before-commit',
  group: 'Prevent',
  summary: "Run the repository's tests or another check before Claude commits or pushes, and deny that if it fails.",
  notFor: "People's commits: those need a pre-commit hook in git.",
  keywords: 'run tests check lint typecheck pass before git commit push committing pushing',
  options: {
    command: { kind: 'text', about: 'The check that must pass.', default: ({ testCommand }) => testCommand },
    before: { kind: 'list', about: 'What waits for it.', choices: ['commit', 'push'], default: ['commit', 'push'] },
    timeout: { ...SECONDS, default: '300' },
  },
  spec({ command, before }) {
    const git = before as ('commit' | 'push')[];
    const checks = command ? [{ command, markers: [] }] : TEST_COMMANDS;
    const rules = checks.map(
      ({ command, markers }): SpecRule => ({
        at: 'PreToolUse',
        when: { ...(markers.length > 0 && { projectHas: [...markers] }), failsBefore: { git, command } },
        do: {
          deny: `\`${command}\` must pass first, so no part of this command ran. Fix it in a call of its own, or tell the user why you cannot. Its output ends:\n{match}`,
        },
      }),
    );
    const [first = { command: '', markers: [] }] = checks;
    const failing = { git: true, files: markerFiles(first.markers), ...stubFor(first.command, { exit: 1 }) };
    return {
      notes: command ? [] : [nothingFound('test command', 'command', TEST_COMMANDS)],
      tryIt: `Break a test, and ask Claude to run \`git ${git[0] === 'push' ? 'push no-such-remote' : 'commit -- no-such-file'}\`.`,
      rules: git.length > 0 ? rules : [],
      moreCases: [
        { name: 'do not run it for other git commands', ...failing, bash: 'git log --grep commit', expect: SILENT },
      ],
    };
  },
});
