import { hooksIn } from '../../../analysis/analyse-handlers.ts';
import { bashCall } from '../../examples.ts';
import type { LintRule } from '../../rule.ts';
import { appending, isActive, rewrites, sameCallFinder, whereIs, withBashHandlers } from './support/same-call-hooks.ts';

export const competingRewrites: LintRule = {
  id: 'competing-rewrites',
  severity: 'warning',
  summary: 'Two hooks rewrite the same tool call.',
  explanation:
    "Hooks run side by side, and each sees the original input. When both give `updatedInput`, the slower one wins and the other's change is lost. Make both changes in one hook.",
  bad: withBashHandlers(appending('--dry-run'), appending('--quiet')),
  good: withBashHandlers(appending('--dry-run --quiet')),
  // Which of the two wins is a race.
  proof: { scenario: bashCall(), bad: {}, good: { updatedInput: { command: 'echo deploy --dry-run --quiet' } } },
  *check({ configuration }) {
    const rewriters = hooksIn(configuration).filter((hook) => isActive(hook) && rewrites(hook));
    const neighbourOf = sameCallFinder(rewriters);
    for (const hook of rewriters) {
      const other = neighbourOf(hook);
      if (!other) continue;
      const message = `The hook at ${whereIs(other)} gives updatedInput for the same tool. When both do, the slower one wins and the other rewrite is lost. Merge them into one hook.`;
      yield { at: hook.at, message };
    }
  },
};
