import { expect, test } from 'vitest';
import { EXHAUSTIVE } from '../support/depth.ts';
import { complaints, installed, REQUESTS, SAMPLE } from './support.ts';

const ONE_OF_EACH_PURPOSE = ['block-commands', 'format-on-edit', 'subagent-report', 'session-context', 'audit-log'];
/** Its cases write into .git, which is a file in a worktree. */
const SAMPLED = [...ONE_OF_EACH_PURPOSE, 'protect-branches'];
const requests = EXHAUSTIVE ? REQUESTS : SAMPLE.filter(({ recipe }) => SAMPLED.includes(recipe));

test.each(requests)('$recipe in $language holds under stress', async (request) => {
  const result = await installed(request).runCases({ stress: true });
  expect(complaints(result)).toEqual([]);
  expect(result.status).toBe('passed');
  // The conditions are those of a process, so a handler without a script has none to hold under.
  const hasScript = result.cases.some(({ outcome }) => outcome.handlers.some(({ type }) => type === 'command'));
  expect(result.stress.some(({ status }) => status === 'held')).toBe(hasScript);
});
