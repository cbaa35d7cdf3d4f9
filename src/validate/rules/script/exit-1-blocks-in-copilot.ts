import { failsClosed } from '../../../analysis/refusal-intent.ts';
import { hasTrait } from '../../../claude/contract/event-traits.ts';
import { isSamePlace } from './support/code-edits.ts';
import { shellGuard, shellScript } from './support/examples.ts';
import { agentRule, USES_COPILOT } from './support/other-agents.ts';

export const exitOneBlocksInCopilot = agentRule({
  id: 'exit-1-blocks-in-copilot',
  agents: ['Copilot CLI'],
  summary: 'An exit 1 that lets a call through in Claude Code refuses it in Copilot CLI.',
  explanation:
    "Copilot reads a project's Claude Code settings, and refuses a tool call whenever its hook fails. A hook that exits 1 to give a notice, or because a program is missing, stops the call there. Exit 0, and give the notice as `systemMessage`.",
  bad: { ...shellGuard(shellScript(['echo "Note: consider a dry run." >&2', 'exit 1'])), ...USES_COPILOT },
  judge(hook, found) {
    if (!hasTrait(hook.event, 'beforeEveryCall') || failsClosed(hook) || hook.handler.async) return undefined;
    const exits = hook.facts.endings.flatMap(({ code, exit }) =>
      code && code !== 2 && exit?.how === 'written' ? exit : [],
    );
    // An exit that is meant to refuse has a finding of its own.
    const exit = exits.find(({ at }) => !found.some((problem) => isSamePlace(problem.at, at)));
    const message = `Claude Code goes on after exit ${exit?.code}, but Copilot CLI loads this hook too, and refuses the call. Exit 0 to let it through.`;
    return exit && { at: exit.at, message };
  },
});
