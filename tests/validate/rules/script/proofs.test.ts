import { expect, test } from 'vitest';
import { runOnHost } from '../../../../src/host/run-on-host.ts';
import { SCRIPT_RULES } from '../../../../src/validate/rules/script/index.ts';
import { HOST } from '../../../support/sandbox.ts';
import { projectOf } from '../../support/project.ts';

const proven = Object.values(SCRIPT_RULES)
  .flat()
  .filter(({ proof }) => proof);

// Many rules share a good example, which then runs once.
const outcomes = new Map();

function outcomeOf(tree, scenario) {
  const key = JSON.stringify([tree, scenario]);
  if (!outcomes.has(key)) outcomes.set(key, runOnHost(scenario, projectOf(tree).site, { path: HOST }));
  return outcomes.get(key);
}

test.each(proven)('on the real host, the bad example of $id fails and the good one works', async (rule) => {
  const [bad, good] = [await outcomeOf(rule.bad, rule.proof.scenario), await outcomeOf(rule.good, rule.proof.scenario)];
  expect(bad).toMatchObject(rule.proof.bad);
  expect(good).toMatchObject(rule.proof.good);
  expect(bad).not.toMatchObject(rule.proof.good);
});
