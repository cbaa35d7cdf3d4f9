import type { AnalysedHook } from '../../../../analysis/analyse-handlers.ts';
import { hooksIn } from '../../../../analysis/analyse-handlers.ts';
import { isReadByOthers, type ReadingAgent, signOf } from '../../../../claude/config/other-agents.ts';
import type { FileTree, LintRule, Problem, RuleDescription } from '../../../rule.ts';
import { shellGuard } from './examples.ts';

export const USES_COPILOT: FileTree = { '.github/copilot-instructions.md': 'Run the tests.\n' };

interface AgentRule extends RuleDescription {
  agents: readonly ReadingAgent[];
  /** Whether it also holds for a handler with Copilot's `bash` key, where Cursor is in use. */
  judgesForCursor?: true;
  judge(hook: AnalysedHook, found: readonly Problem[]): Problem | undefined;
}

/** A hint about a committed hook, or a warning where the repository shows one of these agents in use. */
export function agentRule({ agents, judge, judgesForCursor, explanation, ...rule }: AgentRule): LintRule {
  return {
    severity: 'warning',
    good: { ...shellGuard(), ...USES_COPILOT },
    explanation: `${explanation} It is a hint unless the repository has files of ${agents.join(' or ')}. A handler with Copilot's own \`bash\` key is left alone${judgesForCursor ? ', unless Cursor is in use' : ''}.`,
    ...rule,
    check({ configuration, found }) {
      const severity = agents.some((agent) => signOf(agent, configuration.site)) ? 'warning' : 'info';
      const judgesAll = judgesForCursor && signOf('Cursor', configuration.site);
      return hooksIn(configuration).flatMap((hook) => {
        const problem =
          isReadByOthers(hook.configured.source) && (judgesAll || !hook.handler.bash) && judge(hook, found);
        return problem ? { handler: hook.configured, severity, ...problem } : [];
      });
    },
  };
}
