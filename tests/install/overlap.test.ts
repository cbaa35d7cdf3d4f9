import { expect, test } from 'vitest';
import { planAdd } from '../../src/install/add.ts';
import { findOverlaps } from '../../src/install/overlap.ts';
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

test("someone else's hook may overlap when it fires at the same moment", () => {
  const hooks = { PreToolUse: [theirs('./check-bash.sh'), { ...theirs('./check-web.sh'), matcher: 'WebFetch' }] };
  const box = sandbox({ files: { [SETTINGS]: { hooks } } });
  expect(overlaps(box, 'git-safety')).toEqual([expect.stringContaining('check-bash.sh')]);
  expect(overlaps(box, 'block-secrets')).toEqual([]);
});
