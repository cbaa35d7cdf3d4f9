// Under `npm run test:all` each guard is also run, through the simulator, so that a wrong label fails the test.
import { expect, test } from 'vitest';
import { configurationAt } from '../../../../src/claude/config/discover.ts';
import { simulate } from '../../../../src/engines/simulator/simulate.ts';
import { findingsToShow } from '../../../../src/validate/validate.ts';
import { EXHAUSTIVE } from '../../../support/depth.ts';
import { guardsOf, placeGuard } from '../../support/guards.ts';
import { brief, serious } from '../../support/project.ts';

async function examine(guard, usually) {
  const { site, scenario } = placeGuard(guard);
  const gives = guard.gives ?? usually;
  if (EXHAUSTIVE && gives !== 'unknown') {
    const { verdict, claudeReads } = await simulate(scenario, site);
    expect(verdict === 'none' && claudeReads.length > 0 ? 'context' : verdict, 'its label').toBe(gives);
  }
  return serious(await findingsToShow(configurationAt(site)));
}

test.each(guardsOf('dead').map((guard) => [guard.title, guard]))('a faulty guard is found: %s', async (_, guard) => {
  const found = await examine(guard, 'none');
  expect(
    found.some(({ rule }) => guard.draws.includes(rule)),
    `drew ${brief(found).join('\n') || 'nothing'}`,
  ).toBe(true);
});

test.each(guardsOf('working').map((guard) => [guard.title, guard]))('a working guard passes: %s', async (_, guard) => {
  const found = await examine(guard, 'block');
  const undeserved = found.filter(({ rule, severity }) => severity === 'error' || !guard.draws.includes(rule));
  expect(undeserved.length, brief(undeserved).join('\n')).toBe(0);
});
