import { ONLY_GOOD_BLOCKS } from '../../examples.ts';
import { configRule } from './support/config-rule.ts';
import { guardMatching, moment } from './support/examples.ts';
import { toolMatcherProblems } from './support/matcher-faults.ts';

export const mcpMatcher = configRule({
  id: 'mcp-matcher',
  severity: 'error',
  summary: 'A matcher names an MCP server, not its tools.',
  explanation:
    'An MCP tool is named `mcp__SERVER__TOOL`, and a plain matcher must be the whole name. `mcp__github` works in a permission rule, but as a matcher it selects nothing. Write `mcp__github__.*`.',
  bad: guardMatching('mcp__github'),
  good: guardMatching('mcp__github__.*'),
  proof: {
    ...ONLY_GOOD_BLOCKS,
    scenario: moment('PreToolUse', { tool_name: 'mcp__github__create_issue', tool_input: { title: 'Test' } }),
  },
  fixable: true,
  check: ({ configuration }) => toolMatcherProblems(configuration, 'mcp'),
});
