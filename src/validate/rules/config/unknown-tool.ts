import { ONLY_GOOD_BLOCKS } from '../../examples.ts';
import type { LintRule } from '../../rule.ts';
import { guardMatching, WORKING_GUARD } from './support/examples.ts';
import { toolMatcherProblems } from './support/matcher-faults.ts';

export const unknownTool: LintRule = {
  id: 'unknown-tool',
  severity: 'error',
  summary: 'A matcher names a tool in the wrong case, or one that does not exist.',
  explanation:
    "Tool names are exact and case-sensitive. It is an error when nothing in the matcher can match, and a warning when another part does or the name may be a newer tool's. A spare name, such as `MultiEdit` beside `Edit`, is only noted.",
  bad: guardMatching('bash'),
  good: WORKING_GUARD,
  proof: ONLY_GOOD_BLOCKS,
  fixable: true,
  check: ({ configuration }) => toolMatcherProblems(configuration, 'tool'),
};
