import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findRecipe } from '../../src/recipes/index.ts';
import { exampleSpec } from '../../src/recipes/resolve.ts';
import { findProgram } from '../../src/support/find-program.ts';
import { placeHook } from '../support/hooks.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';

const place = (box, name, options) => placeHook(box, exampleSpec(findRecipe(name)), 'bash', options);
const bats = (box, ...names) =>
  box.run(
    join(ROOT, 'node_modules/bats/bin/bats'),
    names.map((name) => `.claude/hooks/${name}.bats`),
  );

test('without jq, a hook fails open or closed by its purpose', async () => {
  const box = sandbox({ files: { 'bin/.keep': '' } });
  await box.run('ln', ['-s', ...['bash', 'dirname'].map((name) => findProgram(name, box.env)), 'bin']);
  const env = { PATH: box.path('bin') };
  const closed = await place(box, 'block-secrets').fire('PreToolUse', {}, env);
  expect([closed.code, closed.stderr]).toEqual([
    2,
    expect.stringMatching(/^Hook block-secrets failed: jq is not on PATH/),
  ]);
  expect(await place(box, 'audit-log').fire('PostToolUse', {}, env)).toMatchObject({ code: 0, stdout: '' });
});

test.each(['false', 'echo "$unset"', 'exit 0', 'block No.'])(
  'a guard whose body does `%s` fails closed',
  async (body) => {
    const box = sandbox();
    const hook = placeHook(
      box,
      { name: 'own', purpose: 'enforce', rules: [{ at: 'PreToolUse', do: { scaffold: 'x' } }] },
      'bash',
    );
    box.write({ [hook.script]: box.read(hook.script).replace(/# TODO.*/, () => body) });
    const result = await hook.fire('PreToolUse');
    expect([result.code, result.stdout, result.stderr]).toEqual([2, '', expect.stringContaining('Hook own failed: ')]);
  },
);

test('the bats tests pass, and fail when the decision is wrong either way', async () => {
  const box = sandbox();
  const names = ['prompt-secrets', 'session-context', 'run-command', 'audit-log'];
  const [{ script }] = names.map((name) => place(box, name, { bats: true }));
  expect(await bats(box, ...names)).toMatchObject({ code: 0, stdout: expect.stringContaining('ok 3') });
  const text = box.read(script);
  for (const [condition, complaint] of [
    ['false', 'The decision is none, not block.'],
    ['true', 'The decision is block, not none.'],
  ]) {
    box.write({ [script]: text.replace('if has_secret', `if ${condition}`) });
    expect(await bats(box, 'prompt-secrets')).toMatchObject({ code: 1, stdout: expect.stringContaining(complaint) });
  }
});
