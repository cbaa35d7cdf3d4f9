import { hooksIn } from '../../../analysis/analyse-handlers.ts';
import { refusalsOf } from '../../../analysis/refusal-intent.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import type { LintRule } from '../../rule.ts';
import { anchored, SHELL_FILE, shellGuard } from './support/examples.ts';
import { appending, isActive, rewrites, sameCallFinder, whereIs, withBashHandlers } from './support/same-call-hooks.ts';

export const rewriteEscapesGuard: LintRule = {
  id: 'rewrite-escapes-guard',
  severity: 'info',
  summary: 'One hook rewrites calls that another guards.',
  explanation:
    'The guard judges the original input, and never sees the rewritten one that runs. Make sure that the rewrite cannot produce what the guard is there to stop.',
  bad: { ...shellGuard(), ...withBashHandlers(anchored(SHELL_FILE), appending('--quiet')) },
  good: shellGuard(),
  *check({ configuration }) {
    const hooks = hooksIn(configuration).filter((hook) => isActive(hook) && hasTrait(hook.event, 'beforeEveryCall'));
    const guardOf = sameCallFinder(hooks.filter((hook) => refusalsOf(hook).length > 0));
    for (const hook of hooks.filter(rewrites)) {
      const guard = guardOf(hook);
      if (!guard) continue;
      const message = `The guard at ${whereIs(guard)} judges the original input, and never sees what this hook rewrites it to. Check the rewritten input here too.`;
      yield { at: hook.at, message };
    }
  },
};
