import type { Problem } from '../../rule.ts';
import { configRule } from './support/config-rule.ts';
import { GUARD_HOOKS, settings } from './support/examples.ts';
import { faultsOf, rewrite, unquoted } from './support/walk-config.ts';

export const invalidSetting = configRule({
  id: 'invalid-setting',
  severity: 'error',
  summary: 'An unrelated setting has a wrong type, which voids the whole file.',
  explanation:
    'When one setting has a value of the wrong type, Claude Code drops the file that holds it, with its hooks and its permission rules. It forgives some settings; this rule reports only those that it does not. The types come from the pinned Agent SDK.',
  bad: settings({ cleanupPeriodDays: '30', hooks: GUARD_HOOKS }),
  good: settings({ cleanupPeriodDays: 30, hooks: GUARD_HOOKS }),
  fixable: true,
  check: ({ configuration }) =>
    faultsOf(configuration, 'setting').map(({ source, fault, value, problem }): Problem => {
      const plain = unquoted(value);
      const fits = plain !== undefined && fault.advice.includes(typeof plain === 'number' ? 'number' : 'true or false');
      return {
        ...problem,
        severity: fault.skips === 'entry' ? 'warning' : 'error',
        fix: fits ? rewrite(source, fault.path, plain) : undefined,
      };
    }),
});
