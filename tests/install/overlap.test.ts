import { expect, test } from 'vitest';
import { planAdd } from '../../src/install/add.ts';
import { findOverlaps } from '../../src/install/find-overlaps.ts';
import { sandbox } from '../support/sandbox.ts';
import { installer, SETTINGS, theirs } from './support.ts';

function overlaps(box, ...recipes) {
  const { layout } = installer(box);
  return findOverlaps(
    layout,
    planAdd(
      layout,
      recipes.map((recipe) => ({ recipe })),
    ).hooks,
  );
}

test('recipes that share a job overlap, in any scope, and others do not', () => {
  const box = sandbox();
  expect(overlaps(box, 'dangerous-commands', 'protect-files', 'session-context')).toEqual([]);
  expect(overlaps(box, 'dangerous-commands', 'git-safety')).toEqual([expect.stringContaining('force pushes')]);
  const personal = installer(box, 'user');
  personal.add({ recipe: 'dangerous-commands' });
  expect(overlaps(box, 'no-pipe-to-shell')).toEqual([expect.stringContaining('dangerous-commands (user)')]);
  expect(overlaps(box, 'dangerous-commands')).toEqual([expect.stringContaining('the same recipe')]);
  expect(overlaps(box, 'protect-files')).toEqual([]);
  personal.disable('dangerous-commands');
  expect(overlaps(box, 'no-pipe-to-shell')).toEqual([]);
});

test('a deny rule overlaps when it covers what the hook stops', () => {
  const permissions = {
    deny: ['Read(./.env)', 'Bash(git push --force:*)', 'Bash(npm publish *)'],
    allow: ['Bash(git *)'],
  };
  const box = sandbox({ files: { [SETTINGS]: { permissions } } });
  expect(overlaps(box, 'protect-files')).toEqual([expect.stringContaining('deny rule Read(./.env)')]);
  expect(overlaps(box, 'git-safety')).toEqual([expect.stringContaining('deny rule Bash(git push --force:*)')]);
  expect(overlaps(box, 'session-context')).toEqual([]);
});

test.each([
  ['git-safety', {}, 'PreToolUse', String.raw`grep -qE 'git\s+push' && exit 2`, true],
  ['git-safety', {}, 'PreToolUse', "# not git push\ngrep -q 'npm publish' && exit 2", false],
  ['git-safety', {}, 'PostToolUse', "grep -q 'git push'", false],
  ['dangerous-commands', {}, 'PreToolUse', String.raw`grep -qE '\brm\s+-[a-z]*r' && exit 2`, true],
  ['dangerous-commands', {}, 'PreToolUse', 'grep -q "terraform -chdir" && exit 2', false],
  ['protect-files', {}, 'PreToolUse', String.raw`grep -q '\.env' && exit 2`, true],
  ['protect-files', {}, 'PreToolUse', 'node -p process.env.HOME', false],
  ['block-commands', { commands: ['deploy prod'] }, 'PreToolUse', "[[ $c == *'deploy prod'* ]]", true],
  ['block-commands', { commands: ['nc'] }, 'PreToolUse', 'rsync a b', false],
  ['format-on-edit', { command: ['npx prettier --write {file}'] }, 'PostToolUse', 'xargs prettier -w', true],
  ['format-on-edit', { command: ['ruff format {file}'] }, 'PostToolUse', 'xargs ruff check', false],
  ['test-gate', { command: ['npm test'] }, 'Stop', 'npm test || exit 2', true],
  ['test-gate', { command: ['npm test'] }, 'Stop', 'npm run lint || exit 2', false],
])('%s %j and a hand-written %s hook with `%s` overlap: %s', (recipe, options, event, code, isOverlap) => {
  const hooks = { [event]: [{ ...theirs('bash "$CLAUDE_PROJECT_DIR/mine.sh"'), matcher: undefined }] };
  const { layout } = installer(sandbox({ files: { [SETTINGS]: { hooks }, 'mine.sh': code } }));
  const found = findOverlaps(layout, planAdd(layout, [{ recipe, options }]).hooks);
  expect(found).toEqual(isOverlap ? [expect.stringContaining('may overlap with `mine.sh` (project)')] : []);
});
