import { appendFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diagnose } from '../../src/inspect/doctor/diagnose.ts';
import { guard, installer, snapshot } from '../install/support.ts';
import { HOST, NO_HOST, sandbox } from '../support/sandbox.ts';
import { trust, userFile } from './support.ts';

const SPEC = { ...guard(), cases: [{ name: 'stop', bash: 'deploy', expect: { verdict: 'block' } }] };
const ADD = ['add', '--spec', 'spec.json', '--in-process', '--yes'];

/** The real Claude Code, started so that it loads no module of the user's. It lies outside the project. */
function hostWithoutModules(box) {
  box.write({ '../claude': `#!/bin/sh\nexec '${HOST}' --settings '{"disableAllHooks":true}' "$@"\n` });
  return { HOOKWRIGHT_CLAUDE: box.path('../claude') };
}

const moduleChecks = async (site) => (await diagnose(site)).filter(({ check }) => check === 'modules');

test('add proves the module in Claude Code, installs it and runs its cases there', async () => {
  const box = sandbox({ files: { 'spec.json': SPEC } });
  trust(box);
  const { code, json } = await box.hookwright([...ADD, '--scope=local', '--json']);
  expect(json()).toMatchObject({
    status: 'passed',
    hooks: [{ inProcess: true, needs: [] }],
    tests: [{ cases: [{ engine: 'host', status: 'passed' }, { status: 'skipped' }] }],
    handOff: { trust: [expect.stringContaining('also under -p')] },
  });
  expect([code, box.exists('.claude/settings.local.json')]).toEqual([0, false]);
});

test.each([
  ['Claude Code loads no module', ['--scope=user'], hostWithoutModules, /did not load the module/],
  ['there is no host', ['--scope=user'], () => NO_HOST, /was not found/],
  ['Claude Code is left out', ['--scope=user', '--no-host'], () => ({}), /Leave out --no-host/],
  ['the project is not trusted', ['--scope=local'], () => ({}), /trusted.*--scope user/],
])('add installs nothing when %s', async (_, flags, envOf, reason) => {
  const box = sandbox({ files: { 'spec.json': SPEC } });
  const [env, before] = [envOf(box), snapshot(box)];
  const { code, stderr } = await box.hookwright([...ADD, ...flags], { env });
  expect([code, stderr]).toEqual([2, expect.stringMatching(reason)]);
  expect(stderr).toContain('Nothing was installed');
  expect(snapshot(box)).toEqual(before);
});

test('doctor repeats the trial, fails after a host that loads no module, and runs no installed file', async () => {
  const box = sandbox();
  installer(box, 'user').add({ recipe: 'prompt-secrets', inProcess: true });
  // Were it run, this would keep the module from loading.
  appendFileSync(userFile(box, 'prompt-secrets.mjs'), "throw new Error('It ran.');\n");
  expect(await moduleChecks(box.site)).toMatchObject([{ status: 'ok' }]);
  const upgraded = { ...box.site, env: { ...box.env, ...hostWithoutModules(box) } };
  expect(await moduleChecks(upgraded)).toMatchObject([{ status: 'problem', fix: expect.stringContaining('--force') }]);
});

test('doctor vouches for no untrusted project, other runtime or plugin without its manifest', async () => {
  const box = sandbox();
  installer(box).add({ recipe: 'failure-advice', inProcess: true });
  expect(await moduleChecks(box.site)).toMatchObject([{ status: 'problem', fix: expect.stringContaining('trusted') }]);
  trust(box);
  appendFileSync(box.path('.claude/skills/hookwright-project/hooks/hookwright/module.mjs'), '// Another release.\n');
  expect(await moduleChecks(box.site)).toMatchObject([{ status: 'warning' }]);
  rmSync(box.path('.claude/skills/hookwright-project/.claude-plugin/plugin.json'));
  expect(await moduleChecks(box.site)).toMatchObject([{ status: 'problem', fix: 'Run `hookwright update`.' }]);
});
