import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { runOnHost } from '../../../../src/engines/real/run-on-host.ts';
import { bashCall } from '../../../../src/validate/examples.ts';
import { SCRIPT_RULES } from '../../../../src/validate/rules/index.ts';
import { HOST } from '../../../support/sandbox.ts';
import { projectOf } from '../../support/project.ts';

const RULES = Object.values(SCRIPT_RULES).flat();
const ruleCalled = (name) => RULES.find(({ id }) => id === name);

// Many rules share a good example, which then runs once.
const outcomes = new Map();

function outcomeOf(tree, scenario) {
  const key = JSON.stringify([tree, scenario]);
  if (!outcomes.has(key)) {
    const { site } = projectOf(tree);
    const moved = scenario.fields.cwd && { cwd: resolve(site.projectDir, scenario.fields.cwd) };
    outcomes.set(key, runOnHost({ ...scenario, fields: { ...scenario.fields, ...moved } }, site, { path: HOST }));
  }
  return outcomes.get(key);
}

test.each(RULES.filter(({ proof }) => proof))(
  'on the real Claude Code, the bad example of $id fails and the good one works',
  async ({ bad, good, proof }) => {
    const failed = await outcomeOf(bad, proof.scenario);
    expect(failed).not.toHaveProperty('skipped');
    expect(failed).toMatchObject(proof.bad);
    expect(failed).not.toMatchObject(proof.good);
    expect(await outcomeOf(good, proof.scenario)).toMatchObject(proof.good);
  },
);

// These differ in more than a part of one outcome can say.

test('env-file-not-available: only the good example exports anything', async () => {
  const { bad, good } = ruleCalled('env-file-not-available');
  const lost = await outcomeOf(bad, { event: 'UserPromptSubmit', fields: {} });
  expect(lost.handlers).toMatchObject([{ ran: true }]);
  expect(lost.envFile).toBeUndefined();
  expect((await outcomeOf(good, { event: 'SessionStart', fields: {} })).envFile).toContain('STAGE=test');
});

test('context-too-long: Claude reads only the start of the long text', async () => {
  const { bad, good } = ruleCalled('context-too-long');
  const linesRead = async (tree) =>
    (await outcomeOf(tree, { event: 'SessionStart', fields: {} })).claudeReads.join().match(/Keep functions short/g);
  expect((await linesRead(bad)).length).toBeLessThan(100);
  expect(await linesRead(good)).toHaveLength(2);
});

test('same-script-twice: both spellings run', async () => {
  const { bad, good } = ruleCalled('same-script-twice');
  expect((await outcomeOf(bad, bashCall())).handlers).toMatchObject([{ ran: true }, { ran: true }]);
  expect((await outcomeOf(good, bashCall())).handlers).toMatchObject([{ ran: true }]);
});

test('rewrite-escapes-guard: the guard does not see what the rewrite makes', async () => {
  const { bad } = ruleCalled('rewrite-escapes-guard');
  const script = bad['.claude/hooks/guard.sh'].replace('*deploy*', '*--quiet*');
  expect(await outcomeOf({ ...bad, '.claude/hooks/guard.sh': script }, bashCall())).toMatchObject({
    verdict: 'none',
    updatedInput: { command: 'echo deploy --quiet' },
  });
});
