import { ONLY_GOOD_BLOCKS } from '../../examples.ts';
import type { LintRule } from '../../rule.ts';
import { guardMatching, guardWith } from './support/examples.ts';
import { toolMatcherProblems } from './support/matcher-faults.ts';

export const matcherTestsInput: LintRule = {
  id: 'matcher-tests-input',
  severity: 'error',
  summary: 'A matcher holds a permission rule, a command or a file pattern.',
  explanation:
    'On tool events a matcher sees the tool\'s name and nothing else, so `Bash(git commit*)`, `*.py` and `tool == "Bash"` never match. Name the tool in the matcher, and put the rule in the handler\'s `if`.',
  bad: guardMatching('Bash(echo *)'),
  good: guardWith({ if: 'Bash(echo *)' }),
  proof: ONLY_GOOD_BLOCKS,
  check: ({ configuration }) => toolMatcherProblems(configuration, 'input'),
};
