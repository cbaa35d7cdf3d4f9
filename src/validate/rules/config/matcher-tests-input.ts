import { configRule } from './support/config-rule.ts';
import { guardMatching, guardWith } from './support/examples.ts';
import { toolMatcherProblems } from './support/matcher-faults.ts';

export const matcherTestsInput = configRule({
  id: 'matcher-tests-input',
  severity: 'error',
  summary: 'A matcher holds a permission rule, a command or a file pattern.',
  explanation:
    'On tool events a matcher sees the tool\'s name and nothing else, so `Bash(git commit*)`, `*.py` and `tool == "Bash"` never match. Name the tool in the matcher, and put the rule in the handler\'s `if`.',
  bad: guardMatching('Bash(echo *)'),
  good: guardWith({ if: 'Bash(echo *)' }),
  unsafelyFixable: true,
  check: ({ configuration }) => toolMatcherProblems(configuration, 'input'),
});
