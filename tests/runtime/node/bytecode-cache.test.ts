import { readdirSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findRecipe } from '../../../src/recipes/index.ts';
import { exampleSpec } from '../../../src/recipes/resolve.ts';
import { edit } from '../../install/support.ts';
import { bash, placeHook, specific } from '../../support/hooks.ts';
import { sandbox } from '../../support/sandbox.ts';

function guard(home = {}) {
  const box = sandbox({ home });
  const hook = placeHook(box, exampleSpec(findRecipe('dangerous-commands')));
  const folder = join(box.homeDir, '.cache/hookwright');
  return {
    box,
    reason: async (env) =>
      specific(await hook.fire('PreToolUse', bash('git reset --hard'), env)).permissionDecisionReason,
    cacheFiles: () => readdirSync(folder).map((name) => join(folder, name)),
  };
}

test('the first fire keeps the bytecode, and the next ones use it as it is', async () => {
  const { reason, cacheFiles } = guard();
  const first = await reason();
  const [{ ino }] = cacheFiles().map((file) => statSync(file));
  expect(await reason()).toBe(first);
  expect(cacheFiles().map((file) => statSync(file).ino)).toEqual([ino]);
});

test('an edit of the runtime takes effect, even at the same length', async () => {
  const { box, reason } = guard();
  expect(await reason()).toContain('uncommitted');
  edit(box, '.claude/hooks/hookwright/shell.body.cjs', (text) => text.replaceAll('uncommitted', 'UNCOMMITTED'));
  expect(await reason()).toContain('UNCOMMITTED');
});

test('a cache that is cut short is replaced', async () => {
  const { reason, cacheFiles } = guard();
  const first = await reason();
  truncateSync(cacheFiles()[0], 1000);
  expect(await reason()).toBe(first);
  expect(statSync(cacheFiles()[0]).size).toBeGreaterThan(1000);
});

test('the guard works where no cache can be kept, and honours XDG_CACHE_HOME', async () => {
  const { box, reason } = guard({ '.cache': 'a file in the way' });
  expect(await reason()).toContain('uncommitted');
  await reason({ XDG_CACHE_HOME: join(box.root, 'elsewhere') });
  expect(readdirSync(join(box.root, 'elsewhere/hookwright'))).toHaveLength(1);
});
