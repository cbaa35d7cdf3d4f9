import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EVENT_NAMES } from '../../src/claude/contract/events.ts';
import { payloadOf } from '../../src/claude/contract/samples.ts';
import { HOST, ROOT } from '../support/sandbox.ts';
import { compare } from './compare.ts';
import { EVENT_TRIALS } from './trials/index.ts';

const kindsOf = (payload) => Object.fromEntries(Object.entries(payload).map(([key, value]) => [key, typeof value]));

test.each(EVENT_TRIALS)('$name fires, with a payload like its sample, and the engines agree', async (trial) => {
  const { differences, payloads } = await compare(trial, { path: HOST }, 'live');
  expect(differences).toEqual([]);
  expect(payloads[0].hook_event_name).toBe(trial.scenario.event);
  expect(kindsOf(payloads[0])).toEqual(kindsOf(payloadOf(trial.scenario)));
});

test('the reference calls those events verified, and no other', () => {
  const page = readFileSync(join(ROOT, 'docs/events.md'), 'utf8');
  const marked = (mark) =>
    [...page.matchAll(new RegExp(`^\\| \\[(\\w+)\\].* ${mark} \\|$`, 'gm'))].map(([, name]) => name);
  const fired = EVENT_TRIALS.map(({ scenario }) => scenario.event);
  expect(marked('verified in Claude Code').sort()).toEqual(fired.sort());
  expect(marked('only documented')).toEqual(EVENT_NAMES.filter((event) => !fired.includes(event)));
});
