import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { moduleChecks } from '../../src/inspect/doctor/module-checks.ts';
import { edit, guard, installer } from '../install/support.ts';
import { sandbox } from '../support/sandbox.ts';
import { inProcess, session, trust } from './support.ts';

const SPEC = guard('guard', 'touch');

/** Commits the project, and has Claude try the guarded command in a clone that nobody has trusted. */
async function holdsInClone(box) {
  box.git('add', '--all');
  box.git('commit', '--quiet', '--message=Guard');
  const other = sandbox();
  box.git('clone', '--quiet', '.', other.projectDir);
  const run = await session(other, ['touch ran']);
  return run.modelSaw('Not from here.') && !existsSync(join(other.projectDir, 'ran'));
}

test('a guard that is added to a project with --in-process holds in a fresh clone', async () => {
  const cases = [{ name: 'stop', bash: 'touch ran', expect: { verdict: 'block' } }];
  const box = sandbox({ git: true, files: { 'spec.json': { ...SPEC, cases } } });
  trust(box);
  const { code, stdout } = await box.hookwright(['add', '--spec', 'spec.json', '--in-process', '--yes']);
  expect([code, stdout]).toEqual([0, expect.stringContaining('guard runs as a process')]);
  expect(await holdsInClone(box)).toBe(true);
});

test("doctor reports a guard in the project's module, and update makes it a process", async () => {
  const box = sandbox({ git: true });
  trust(box);
  installer(box).add(inProcess(SPEC));
  expect(await holdsInClone(box)).toBe(false);
  expect(await moduleChecks(box.site)).toMatchObject([
    { status: 'problem', message: expect.stringContaining('clone') },
  ]);
  expect(installer(box).update('guard').problems).toEqual([]);
  expect([box.exists('.claude/skills/hookwright-project'), await moduleChecks(box.site)]).toEqual([false, []]);
  expect(await holdsInClone(box)).toBe(true);
});

test("update keeps an edited guard in the project's module, and says that it does not hold", () => {
  const box = sandbox();
  installer(box).add(inProcess(SPEC));
  const script = '.claude/skills/hookwright-project/hooks/guard.mjs';
  edit(box, script, (text) => `${text}// Ours.\n`);
  expect(installer(box).update('guard').problems).toEqual([expect.stringContaining('off in a fresh clone')]);
  expect([box.read(script), installer(box).state('guard')]).toEqual([expect.stringContaining('Ours'), 'active']);
});
