// tests/fixtures/formats/1 is what version 0.1.0 stored, less the runtime. Never regenerate it: add a folder.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCaseFile, runCaseFile } from '../../src/cases/run-cases.ts';
import { installedHooks } from '../../src/install/installed.ts';
import { fingerprint } from '../../src/install/records.ts';
import { readSpec } from '../../src/spec/check.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';
import { edit, editJson, installer, RECORDS, SETTINGS, snapshot } from './support.ts';

const FIXTURE = join(ROOT, 'tests/fixtures/formats/1');
const NAMES = ['git-safety', 'no-deploy', 'webhook'];

function stored() {
  const box = sandbox();
  cpSync(join(FIXTURE, 'dot-claude'), box.path('.claude'), { recursive: true });
  return { box, ...installer(box) };
}

test('records, logs, case files and specs of format 1 still open', () => {
  const { box, add } = stored();
  const hooks = installedHooks(box.site);
  expect(hooks).toMatchObject([
    { name: 'git-safety', state: 'active', options: { allow: ['git push backup'] } },
    { name: 'no-deploy', state: 'observing', observed: { deny: 1 } },
    { name: 'webhook', state: 'disabled' },
  ]);
  expect(hooks.map(({ casesFile }) => readCaseFile(casesFile).cases.length)).toEqual([6, 3, 2]);
  const { changes } = add({ spec: readSpec(join(FIXTURE, 'no-deploy.yaml')) });
  expect(changes.map(({ role }) => role)).not.toContain('settings');
});

test('a spec of format 2 opens, and its fields are filled in', async () => {
  const box = sandbox();
  installer(box).add({ spec: readSpec(join(FIXTURE, '../2/name-the-command.yaml')) });
  const { cases } = await runCaseFile('.claude/hooks/name-the-command.cases.yaml', box.site, {});
  expect(cases[0]).toMatchObject({ name: 'name the command', status: 'passed' });
});

test('hooks stored in format 1 can be updated, enabled and removed', () => {
  const { box, update, enable, remove, state } = stored();
  for (const name of NAMES) {
    expect(update(name)).toMatchObject({ kept: [], problems: [] });
    enable(name);
  }
  expect(NAMES.map(state)).toEqual(['active', 'active', 'active']);
  for (const name of NAMES) remove(name);
  expect(box.read(SETTINGS)).toBe(readFileSync(join(FIXTURE, 'settings-before.json'), 'utf8'));
  expect(box.exists('.claude/hooks')).toBe(false);
});

test.each([
  ['it is edited, and update keeps it', ({ update }) => update('git-safety')],
  [
    'another hook brings the new runtime and goes again',
    ({ add, remove }) => {
      add({ recipe: 'dangerous-commands' });
      remove('dangerous-commands');
    },
  ],
])('a stored script still decides when %s', async (_, change) => {
  const { box, ...commands } = stored();
  const folder = '.claude/hooks';
  edit(box, `${folder}/git-safety.cjs`, (text) => `${text}// mine\n`);
  // The fixture has no runtime. The file that its scripts load first has not changed its job.
  box.write({ [`${folder}/hookwright/hook.cjs`]: readFileSync(join(ROOT, 'dist/runtime/node/hook.cjs'), 'utf8') });
  editJson(box, RECORDS, ({ runtime }) => {
    runtime['hookwright/hook.cjs'].fingerprint = fingerprint(box.read(`${folder}/hookwright/hook.cjs`));
  });
  change(commands);
  expect(await runCaseFile(box.path(`${folder}/git-safety.cases.yaml`), box.site)).toMatchObject({ status: 'passed' });
});

test('keys that a later release adds survive', () => {
  const { box, update } = stored();
  editJson(box, RECORDS, (records) => {
    records.later = 1;
    records.hooks[0].later = 2;
  });
  update('git-safety', { unset: ['allow'] });
  const records = box.readJson(RECORDS);
  expect([records.later, records.hooks[0].later, records.hooks[0].options]).toEqual([1, 2, {}]);
});

test.each([
  ['a newer format', (text) => text.replace('"version": 1', '"version": 2'), /format 2.*Upgrade Hookwright/],
  ['a path that leaves the folder', (text) => text.replaceAll('"git-safety.cjs"', '"../../x"'), /inside the folder/],
  [
    'a merge conflict',
    (text) => text.replace('  "hooks"', '<<<<<<< HEAD\n  "hooks"'),
    /hookwright\.json:3: .*merge conflict/,
  ],
])('records with %s are refused, and nothing changes', (_, change, message) => {
  const { box, remove } = stored();
  edit(box, RECORDS, change);
  const before = snapshot(box);
  expect(() => remove('git-safety')).toThrow(message);
  expect(snapshot(box)).toEqual(before);
});
