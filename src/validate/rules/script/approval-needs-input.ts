import { effectsOf } from '../../../analysis/answer-effects.ts';
import { answersOf } from '../../../analysis/printed-output.ts';
import { ASKING_TOOLS } from '../../../claude/contract/tools.ts';
import { settingsWith } from '../../examples.ts';
import type { FileTree } from '../../rule.ts';
import { mentions } from './support/code-search.ts';
import { scriptRule } from './support/script-rule.ts';

const approving = (more: string): FileTree =>
  settingsWith(
    'PermissionRequest',
    {
      command: `jq '{hookSpecificOutput: {hookEventName: "PermissionRequest", decision: {behavior: "allow"${more}}}}'`,
    },
    'ExitPlanMode',
  );

export const approvalNeedsInput = scriptRule({
  id: 'approval-needs-input',
  summary: 'A hook approves `ExitPlanMode` or `AskUserQuestion` without `updatedInput`.',
  explanation:
    'These tools ask the user something. Claude Code takes an approval for them only together with `updatedInput`.',
  bad: approving(''),
  good: approving(', updatedInput: .tool_input'),
  proof: {
    scenario: { event: 'PermissionRequest', fields: { tool_name: 'ExitPlanMode', tool_input: {} } },
    bad: { verdict: 'none' },
    good: { verdict: 'approve' },
  },
  *judge(hook) {
    const tool = ASKING_TOOLS.find((name) => hook.configured.matcher?.includes(name));
    const approval = answersOf(hook).find((answer) => effectsOf(answer, hook.event).includes('approve'));
    if (tool && approval && !mentions(hook, /updatedInput/))
      yield {
        at: approval.print.at,
        message: `Claude Code ignores an approval of ${tool} that has no updatedInput, and still asks. Give tool_input back as updatedInput.`,
      };
  },
});
