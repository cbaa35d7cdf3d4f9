import type { ConfiguredHandler } from '../../../../claude/config/model.ts';
import { ONLY_GOOD_BLOCKS } from '../../../examples.ts';
import type { LintRule, Problem, RuleDescription } from '../../../rule.ts';
import { WORKING_GUARD } from './examples.ts';

export function configRule(rule: RuleDescription & Pick<LintRule, 'check'>): LintRule {
  return { severity: 'warning', good: WORKING_GUARD, proof: ONLY_GOOD_BLOCKS, ...rule };
}

/** A rule that judges each handler alone. */
export function handlerRule({
  judge,
  ...rule
}: RuleDescription & { judge(configured: ConfiguredHandler): Iterable<Problem> }): LintRule {
  return configRule({
    ...rule,
    check: ({ configuration }) => configuration.handlers.flatMap((one) => [...judge(one)]),
  });
}
