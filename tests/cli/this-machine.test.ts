// What doctor, validate, add and --host say of an older Claude Code, a policy and missing programs.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfiguration } from '../../src/claude/config/load.ts';
import { diagnose } from '../../src/inspect/doctor/diagnose.ts';
import { writeTree } from '../../src/support/scratch.ts';
import { fire, on, refuses, TOUCH } from '../engines/real/support.ts';
import { installer } from '../install/support.ts';
import { NO_HOST, sandbox } from '../support/sandbox.ts';
import { lacks, toolPath } from '../support/tools.ts';

const GUARD = { '.claude/settings.json': on('PreToolUse', refuses('No')) };
const host = (version) => ({ env: { HOOKWRIGHT_CLAUDE: toolPath(`claude-code-${version}`) } });
const faults = async (site, name) =>
  (await diagnose(site)).filter(({ check, status }) => check === name && status !== 'ok').map(({ message }) => message);

test.for([
  ['tidy-up {file}', 'tidy-up'],
  ['true && npx --no-install tidy-up {file}', 'tidy-up'],
  ['npm run tidy -- {file}', 'tidy-up'],
  ['./node_modules/.bin/tidy-up {file}', './node_modules/.bin/tidy-up'],
])('doctor finds the program of `%s` missing, until it is installed', async ([command, program]) => {
  const box = sandbox({ files: { 'package.json': { scripts: { tidy: 'tidy-up --write' } } } });
  installer(box).add({ recipe: 'format-on-edit', options: { command: [command] } });
  const site = { ...box.site, env: { ...box.env, ...NO_HOST } };
  expect(await faults(site, 'programs')).toEqual([expect.stringContaining(`runs ${program},`)]);
  box.write({ 'node_modules/.bin/tidy-up': '#!/bin/sh\n' });
  expect(await faults(site, 'programs')).toEqual([]);
});

test('the cached server policy counts, in place of the machine’s, where Claude Code would use it', async () => {
  const box = sandbox({ files: GUARD, home: { '.claude/remote-settings.json': { allowManagedHooksOnly: true } } });
  expect(await faults(box.site, 'policy')).toEqual([
    expect.stringMatching(/allowManagedHooksOnly in .*remote-settings/),
  ]);
  expect(await fire(box, TOUCH)).toEqual({ skipped: expect.stringContaining('server policy') });
  expect(await faults({ ...box.site, env: { ...box.env, CLAUDE_CODE_USE_BEDROCK: '1' } }, 'policy')).toEqual([]);

  const managedDir = join(box.root, 'managed');
  writeTree(managedDir, { 'managed-settings.json': { permissions: { deny: ['WebFetch'] } } });
  const rulesUnder = (policy) => {
    writeTree(box.site.configDir, { 'remote-settings.json': policy });
    return loadConfiguration({ ...box.site, managedDir }).permissionRules.map(({ rule }) => rule);
  };
  const permissions = { deny: ['WebSearch'] };
  expect(rulesUnder({ permissions })).toEqual(['WebSearch']);
  expect(rulesUnder({ permissions, managedSourcesBehavior: 'merge' })).toEqual(['WebFetch', 'WebSearch']);
  expect(rulesUnder({})).toEqual(['WebFetch']);
  expect(await faults({ ...box.site, managedDir }, 'host')).toEqual([expect.stringContaining('managed settings')]);
});

test.skipIf(lacks('claude-code-2.1.321', 'claude-code-2.1.334'))('doctor knows where --host works', async () => {
  const box = sandbox({ files: GUARD });
  for (const [version, works] of [
    ['2.1.321', false],
    ['2.1.334', true],
  ]) {
    const tried = await box.hookwright(['try', '--bash', 'true', '--host'], host(version));
    expect([tried.code, /2\.1\.334\s+or\s+later/.test(tried.stderr)]).toEqual(works ? [0, false] : [2, true]);
    expect((await box.hookwright(['doctor', '--json'], host(version))).stdout.includes('--host needs')).toBe(!works);
  }
});

test.skipIf(lacks('claude-code-2.1.200'))(
  'validate does not wait for a host that needs a terminal',
  async () => {
    const box = sandbox({
      files: {
        ...GUARD,
        '.claude-plugin/plugin.json': { name: 'mine' },
        'hooks/hooks.json': on('Stop', refuses('No')),
      },
    });
    const { notChecked } = (await box.hookwright(['validate', '--json'], host('2.1.200'))).json();
    expect(notChecked.join()).toContain('claude doctor');
  },
  45_000,
);

test.skipIf(lacks('claude-code-2.1.290'))('add says that this host ignores onFailure', async () => {
  const { code, stdout } = await sandbox().hookwright(['add', 'no-pipe-to-shell', '--yes'], host('2.1.290'));
  expect([code, stdout.replace(/\s+/g, ' ')]).toEqual([
    0,
    expect.stringMatching(/2\.1\.290 lacks "onFailure".*lets the action through/),
  ]);
});
