import { type AnalysedHook, hooksIn } from '../../../../analysis/analyse-handlers.ts';
import type { LintRule, Problem } from '../../../rule.ts';

/** A rule that judges each command handler alone, by what its command line and scripts can do. */
export function scriptRule({
  judge,
  ...rule
}: Omit<LintRule, 'check'> & { judge(hook: AnalysedHook): Iterable<Problem> }): LintRule {
  return {
    ...rule,
    check: ({ configuration }) =>
      hooksIn(configuration).flatMap((hook) =>
        [...judge(hook)].map((problem) => ({ handler: hook.configured, ...problem })),
      ),
  };
}

/** The first of the items that share a key. */
export function firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set<unknown>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}
