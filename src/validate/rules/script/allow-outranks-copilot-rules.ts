import { effectsOf } from '../../../analysis/answer-effects.ts';
import { answersOf } from '../../../analysis/printed-output.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { answering } from './support/examples.ts';
import { agentRule, USES_COPILOT } from './support/other-agents.ts';

export const allowOutranksCopilotRules = agentRule({
  id: 'allow-outranks-copilot-rules',
  agents: ['Copilot CLI'],
  summary: "In Copilot CLI, a hook's approval outranks the user's deny rules.",
  explanation:
    "Claude Code applies deny rules after a hook's `allow`. Copilot reads the same settings, and runs the approved call even against `--deny-tool`. Approve only what nobody on the team would deny.",
  bad: {
    ...answering({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' } }),
    ...USES_COPILOT,
  },
  judge(hook) {
    if (!hasTrait(hook.event, 'beforeEveryCall')) return undefined;
    const approval = answersOf(hook).find((answer) => effectsOf(answer, hook.event).includes('approve'));
    const message =
      "Copilot CLI loads this hook too, and there its approval outranks a user's --deny-tool. Approve only what nobody would deny.";
    return approval && { at: approval.print.at, message };
  },
});
