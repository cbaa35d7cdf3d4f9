import { defineRecipe } from '../recipe.ts';

export const sessionSummary = defineRecipe({
  name: 'session-summary',
  group: 'Track',
  summary: 'When a session ends, log its totals: prompts, calls by tool, failures and edited files.',
  notFor: 'Cost or token figures, or a summary in prose: it only counts.',
  keywords: 'session summary recap statistics stats totals count metrics duration journal worklog usage many',
  options: {
    event: {
      kind: 'text',
      about: 'Stop logs after every turn.',
      choices: ['SessionEnd', 'Stop'],
      default: 'SessionEnd',
    },
  },
  spec: ({ event }) => ({
    tryIt: 'End a session, and look in .claude/hook-data.',
    rules: [{ at: event, do: { summarise: true } }],
  }),
});
