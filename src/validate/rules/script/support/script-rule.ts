import { type AnalysedHook, hooksIn } from '../../../../analysis/analyse-handlers.ts';
import { ONLY_GOOD_BLOCKS } from '../../../examples.ts';
import type { LintRule, Problem, RuleDescription } from '../../../rule.ts';
import { shellGuard } from './examples.ts';

/** A rule that judges each command handler alone, by what its command line and scripts can do. */
export function scriptRule({
  judge,
  ...rule
}: RuleDescription & { judge(hook: AnalysedHook, found: readonly Problem[]): Iterable<Problem> }): LintRule {
  return {
    severity: 'warning',
    good: shellGuard(),
    proof: ONLY_GOOD_BLOCKS,
    ...rule,
    check: ({ configuration, found }) =>
      hooksIn(configuration).flatMap((hook) =>
        [...judge(hook, found)].map((problem) => ({ handler: hook.configured, ...problem })),
      ),
  };
}

/** The first of the items that share a key. */
export function firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set<unknown>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}
