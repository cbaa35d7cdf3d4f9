import { expect, test } from 'vitest';
import { snapshot } from '../install/support.ts';
import { sandbox } from '../support/sandbox.ts';

const under = (policy) => sandbox({ home: { '.claude/remote-settings.json': policy } });
const NEW = ['new', '--deny', 'Bash(terraform apply:*)', '--yes'];

test('new refuses a permission rule that the policy makes Claude Code ignore', async () => {
  const box = under({ allowManagedPermissionRulesOnly: true });
  const before = snapshot(box);
  const { code, stderr } = await box.hookwright(NEW);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/remote-settings\.json sets\s+allowManagedPermission/)]);
  expect(snapshot(box)).toEqual(before);
  expect((await under({ allowManagedPermissionRulesOnly: false }).hookwright(NEW)).code).toBe(0);
});

test.each([{ allowManagedHooksOnly: true }, { disableAllHooks: true }, { strictPluginOnlyCustomization: ['hooks'] }])(
  'add reports no success under %j',
  async (policy) => {
    const { code, stdout, stderr } = await under(policy).hookwright(['add', 'no-pipe-to-shell', '--yes', '--no-host']);
    expect([code === 0, stdout + stderr]).toEqual([false, expect.stringContaining(Object.keys(policy)[0])]);
  },
);
