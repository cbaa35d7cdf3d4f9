import { defineRecipe } from '../recipe.ts';
import { SILENT } from '../shared.ts';

export const subagentReport = defineRecipe({
  name: 'subagent-report',
  group: 'Gate',
  summary: 'Send a subagent back once if its report lacks the sections that you require.',
  notFor: 'Judging what the sections say: it only looks for their headings.',
  keywords: `subagent sub agents delegated explore report sections headings structure template final answer include
    required findings`,
  options: {
    sections: { kind: 'list', about: 'The headings that a report must have.', default: ['Summary', 'Evidence'] },
    agents: { kind: 'list', about: 'The types of subagent that it applies to. Default: all.' },
  },
  spec({ sections, agents }) {
    const report = (text: string): Record<string, string> => ({
      ...(agents[0] && { agent_type: agents[0] }),
      last_assistant_message: text,
    });
    return {
      tryIt: 'Ask Claude to have a subagent answer with one word.',
      rules: [
        {
          at: 'SubagentStop',
          matcher: agents.join('|') || undefined,
          // Claude Code's own internal agents have no type, and owe nobody a report.
          when: {
            matches: { field: 'agent_type', pattern: '.' },
            lacks: { field: 'last_assistant_message', sections },
          },
          do: {
            blockOnce:
              'Your report lacks these sections: {match}. Give the whole report again, with each as a heading.',
          },
        },
      ],
      cases: [
        {
          name: 'send back a bare answer',
          payload: report('…'),
          expect: { verdict: 'block', claudeReads: 'lacks these sections' },
        },
        {
          name: 'leave a whole report alone',
          payload: report(sections.map((section) => `## ${section}\nSome text.`).join('\n')),
          expect: SILENT,
        },
      ],
    };
  },
});
