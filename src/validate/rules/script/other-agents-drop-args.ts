import { hasWrittenLines, shellLines } from '../../../claude/contract/shell-lines.ts';
import { placeIn } from '../config/support/walk-config.ts';
import { NODE_SCRIPT, withCommand } from './support/examples.ts';
import { agentRule, USES_COPILOT } from './support/other-agents.ts';

export const otherAgentsDropArgs = agentRule({
  id: 'other-agents-drop-args',
  agents: ['Copilot CLI', 'Cursor'],
  judgesForCursor: true,
  summary: "Copilot CLI and Cursor start a handler's `command` without its `args`.",
  explanation:
    "Both read a project's Claude Code settings. Copilot ignores `args`, and users report the same of Cursor. A bare interpreter then reads the payload as its program, and Copilot refuses each call whose hook fails. Write one command line.",
  bad: {
    ...withCommand('node', { args: ['${CLAUDE_PROJECT_DIR}/.claude/hooks/guard.cjs'] }),
    '.claude/hooks/guard.cjs': NODE_SCRIPT,
    ...USES_COPILOT,
  },
  judge({ configured, event, handler }) {
    if (!handler.args?.length) return undefined;
    const at = placeIn(configured, 'args', 'key');
    if (hasWrittenLines(event, handler))
      return {
        at,
        message: 'Cursor reportedly ignores "args", so this hook does not run there. Run: hookwright update',
      };
    const line = JSON.stringify(shellLines(event, { ...handler, onFailure: 'block' }).bash);
    const message = `Copilot CLI, and reportedly Cursor, load this handler and ignore "args", so it does not run as written there. Make "command" ${line}, and delete "args".`;
    return { at, message };
  },
});
