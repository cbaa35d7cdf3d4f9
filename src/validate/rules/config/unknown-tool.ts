import { configRule } from './support/config-rule.ts';
import { guardMatching } from './support/examples.ts';
import { toolMatcherProblems } from './support/matcher-faults.ts';

export const unknownTool = configRule({
  id: 'unknown-tool',
  severity: 'error',
  summary: 'A matcher names a tool in the wrong case, or one that does not exist.',
  explanation:
    "Tool names are exact and case-sensitive. It is an error when nothing in the matcher can match, and a warning when another part does or the name may be a newer tool's. A spare name, such as `MultiEdit` beside `Edit`, is only noted.",
  bad: guardMatching('bash'),
  fixable: true,
  unsafelyFixable: true,
  check: ({ configuration }) => toolMatcherProblems(configuration, 'tool'),
});
