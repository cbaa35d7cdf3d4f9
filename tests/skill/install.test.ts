import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyChanges } from '../../src/claude/config/edit/transaction.ts';
import { layoutFor } from '../../src/install/layout.ts';
import { fingerprint } from '../../src/install/records.ts';
import { planSkill } from '../../src/install/skill.ts';
import { edit, editJson, snapshot } from '../install/support.ts';
import { ROOT, sandbox } from '../support/sandbox.ts';

const FOLDER = '.claude/skills/create-hooks';
const RECORD = `${FOLDER}/hookwright-skill.json`;

function install(box, force = false) {
  const layout = layoutFor(box.site, 'project');
  const { changes } = planSkill(layout, force);
  applyChanges(layout.root, changes);
  return changes;
}

const launch = (box, env = {}) =>
  box.run(process.execPath, [`${FOLDER}/scripts/hookwright.mjs`, 'skill', '--help'], { env });

test('skill install writes only with --yes, and what git sees holds no path of this machine', async () => {
  const box = sandbox({ git: true });
  const before = snapshot(box);
  const [unasked, dry] = await Promise.all([
    box.hookwright(['skill', 'install']),
    box.hookwright(['skill', 'install', '--dry-run', '--json']),
  ]);
  expect(unasked).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') });
  expect(dry.json()).toMatchObject({ scope: 'project', written: false });
  expect(snapshot(box)).toEqual(before);

  expect((await box.hookwright(['skill', 'install', '--yes'])).stdout).toContain('Installed.');
  const shared = box.git('ls-files', '--others', '--exclude-standard').trim().split('\n');
  expect(shared).toContain(`${FOLDER}/references/events.md`);
  expect(shared.filter((file) => box.read(file).includes(ROOT))).toEqual([]);
  expect(install(box)).toEqual([]);
});

test('the user scope follows CLAUDE_CONFIG_DIR', async () => {
  const box = sandbox();
  await box.hookwright(['skill', 'install', '--scope', 'user', '--yes'], {
    env: { CLAUDE_CONFIG_DIR: box.path('../own') },
  });
  expect([box.exists('../own/skills/create-hooks/SKILL.md'), box.exists('.claude')]).toEqual([true, false]);
});

test("the launcher takes the project's dependency, then the installer, then PATH, and else says what to do", async () => {
  const box = sandbox({ files: { 'bin/hookwright': '#!/bin/sh\necho on PATH; exit 1\n' } });
  install(box);
  const PATH = box.path('bin');
  expect((await launch(box, { PATH })).stdout).toContain('hookwright skill install');

  box.write({
    'node_modules/hookwright/package.json': {},
    'node_modules/hookwright/dist/cli.js': 'console.log("own")',
  });
  expect((await launch(box, { PATH })).stdout).toBe('own\n');

  rmSync(box.path('node_modules'), { recursive: true });
  box.write({ [`${FOLDER}/scripts/cli-path`]: box.path('moved-away.js') });
  expect(await launch(box, { PATH })).toMatchObject({ code: 1, stdout: 'on PATH\n' });
  expect(await launch(box, { PATH: box.homeDir })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Install it'),
  });
});

test("an earlier release's files are replaced or dropped, and line ends are no edit", () => {
  const box = sandbox();
  install(box);
  box.write({ [`${FOLDER}/SKILL.md`]: 'old', [`${FOLDER}/references/gone.md`]: 'old', [`${FOLDER}/mine.md`]: 'mine' });
  editJson(box, RECORD, ({ files }) =>
    Object.assign(files, { 'SKILL.md': fingerprint('old'), 'references/gone.md': fingerprint('old') }),
  );
  edit(box, `${FOLDER}/references/spec.md`, (text) => text.replaceAll('\n', '\r\n'));
  expect(install(box).map(({ path }) => path)).toEqual(
    [`${FOLDER}/SKILL.md`, RECORD, `${FOLDER}/references/gone.md`].map(box.path),
  );
  expect(box.read(`${FOLDER}/SKILL.md`)).toBe(readFileSync(join(ROOT, 'skills/create-hooks/SKILL.md'), 'utf8'));
  expect([box.exists(`${FOLDER}/references/gone.md`), box.exists(`${FOLDER}/mine.md`)]).toEqual([false, true]);
});

test("someone's own skill of that name stays, unless it is forced", () => {
  const box = sandbox({ files: { [`${FOLDER}/SKILL.md`]: 'Mine.' } });
  expect(() => install(box)).toThrow(/SKILL\.md is not as Hookwright wrote it.*--force/s);
  install(box, true);
  expect(box.read(`${FOLDER}/SKILL.md`)).toContain('name: create-hooks');
});

test('a record that names a file outside the skill is refused', () => {
  const box = sandbox({
    files: { 'a.txt': 'a', [RECORD]: { version: 1, files: { '../../../a.txt': fingerprint('a') } } },
  });
  expect(() => install(box)).toThrow(/must be a file of the skill/);
});
