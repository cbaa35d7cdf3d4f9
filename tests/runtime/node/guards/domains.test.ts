import { expect, test } from 'vitest';
import { dangerous } from '../../../../runtime/node/entries/shell.ts';
import { DOMAINS } from '../../../../runtime/node/guards/domains.generated.ts';
import { PLACE, shellCall } from '../../../support/commands.ts';
import { callPython } from '../../python/support.ts';

const RULES = Object.entries(DOMAINS).flatMap(([domain, { load }]) =>
  load().rules.map((rule) => ({ domain, ...rule })),
);

const RUNTIMES = {
  Node: async (calls) => calls.map((args) => dangerous(...args) ?? null),
  Python: (calls) => callPython(calls.map((args) => ['guards.dangerous.dangerous', args])),
};

test.each(Object.entries(RUNTIMES))('in %s, each rule stops one example and passes the other', async (_, judge) => {
  const messages = (level, example, setting) =>
    judge(RULES.map((rule) => [shellCall(rule[example]), PLACE, level, [], setting ? { [rule.domain]: setting } : {}]));
  const advice = RULES.map(({ instead }) => expect.stringContaining(instead));
  const silence = RULES.map(() => null);

  expect(await messages('risky', 'stops')).toEqual(advice);
  expect(await messages('never', 'stops')).toEqual(silence);
  expect(await messages('risky', 'passes')).toEqual(silence);
  expect(await messages('never', 'stops', 'deny')).toEqual(advice);
  expect(await messages('never', 'passes', 'deny')).toEqual(silence);
  expect(await messages('risky', 'stops', 'off')).toEqual(silence);
});

test('a domain that is off leaves the rest of the line judged', () => {
  const call = shellCall('kubectl delete ns shop && terraform destroy');
  expect(dangerous(call, PLACE, 'risky', [], { kubernetes: 'off' })).toMatch(/^`terraform destroy` would/);
});

test('a pattern names only lists that its domain has, since other capitals never match', () => {
  for (const { load } of Object.values(DOMAINS)) {
    const { lists = {}, rules } = load();
    const names = rules.flatMap(({ commands }) => commands.join(' ').match(/(?<!-)\b[A-Z_]+\b/g) ?? []);
    expect([...new Set(names)].sort()).toEqual(Object.keys(lists).sort());
  }
});
