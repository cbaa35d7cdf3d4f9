import { placeIn } from '../config/support/walk-config.ts';
import { withCommand } from './support/examples.ts';
import { agentRule, USES_COPILOT } from './support/other-agents.ts';

export const copilotIgnoresIf = agentRule({
  id: 'copilot-ignores-if',
  agents: ['Copilot CLI'],
  summary: 'Copilot CLI runs a hook on calls that its `if` leaves out.',
  explanation:
    "Copilot reads a project's Claude Code settings and ignores `if`. A guard that leaves the choice to `if` and always exits 2 then refuses every call that its matcher takes. Test the call in the script too.",
  bad: { ...withCommand('echo "No deploys." >&2; exit 2', { if: 'Bash(make deploy*)' }), ...USES_COPILOT },
  judge({ configured, handler, facts }) {
    if (!handler.if?.includes('(')) return undefined;
    if (!facts.endings.some(({ code, when }) => code === 2 && when.length === 0)) return undefined;
    const message =
      'Copilot CLI loads this handler and ignores "if", so there it refuses every call that the matcher takes. Test the call in the script too.';
    return { at: placeIn(configured, 'if', 'key'), message };
  },
});
