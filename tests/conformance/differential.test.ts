import { expect, test } from 'vitest';
import { HOST } from '../support/sandbox.ts';
import { compare } from './compare.ts';
import { generatedTrials } from './trials/generated.ts';
import { EVENT_TRIALS, RULE_TRIALS } from './trials/index.ts';
import { pre } from './trials/parts.ts';

const host = { path: HOST };
const named = (trials) => trials.map((trial) => [trial.name, trial]);

test.each(named(generatedTrials(15, 1)))('live: %s', async (_, trial) => {
  expect((await compare(trial, host, 'live')).differences).toEqual([]);
});

/** Where `--host` must piece together what Claude reads. */
const HARD_TO_OBSERVE = /event: PreSkillShellCommand|a replaced MCP result|ask against a rule/;
const intercepted = [...EVENT_TRIALS, ...RULE_TRIALS].filter(({ name }) => HARD_TO_OBSERVE.test(name));

test.each(named([...intercepted, ...generatedTrials(4, 1)]))('intercepted: %s', async (_, trial) => {
  const { differences, skipped } = await compare(trial, host, 'intercepted');
  expect({ differences, skipped }).toEqual({ differences: [] });
});

test('a hook that treats the engines differently is caught', async () => {
  // Only Claude Code's environment names the scripted model.
  const trial = pre('two-faced', '[ -z "$ANTHROPIC_BASE_URL" ] || { echo MARK_a >&2; exit 2; }');
  expect((await compare(trial, host, 'live')).differences.sort()).toEqual([
    'reads: simulator [], host ["MARK_a"]',
    'verdict: simulator "none", host "block"',
  ]);
});

test('a seed gives the same scenarios each time, and another seed others', () => {
  expect(generatedTrials(20, 1)).toEqual(generatedTrials(20, 1));
  expect(generatedTrials(20, 2)).not.toEqual(generatedTrials(20, 1));
});
