import { expect, test } from 'vitest';
import { HOST } from '../support/sandbox.ts';
import { compare } from './compare.ts';
import { RULE_TRIALS } from './trials/index.ts';

test.each(RULE_TRIALS.map((trial) => [trial.name, trial]))('%s', async (_, trial) => {
  expect((await compare(trial, { path: HOST }, 'live')).differences).toEqual([]);
});
