import type { Problem } from '../../rule.ts';
import { configRule } from './support/config-rule.ts';
import { GUARD_HOOKS, settings } from './support/examples.ts';
import { faultsOf } from './support/walk-config.ts';

const PARKED = /^[_$#/]|disabled|example|backup|unused|optional/i;

export const misplacedHooks = configRule({
  id: 'misplaced-hooks',
  severity: 'error',
  summary: 'An event stands outside the `hooks` key, or at the wrong depth.',
  explanation:
    "Events belong directly under the top-level `hooks` key, in settings and in a plugin's `hooks.json` alike. Anywhere else they never run. If what is misplaced may be a guard, Claude Code skips the whole file, so a guard cannot be parked under a key such as `disabledHooks`.",
  bad: settings(GUARD_HOOKS),
  check: ({ configuration }) =>
    faultsOf(configuration, 'misplaced').map(({ fault, problem }): Problem => {
      const isParked = fault.skips === 'entry' && PARKED.test(String(fault.path.at(-1)));
      return { ...problem, severity: isParked ? 'info' : 'error' };
    }),
});
