import { defineRecipe } from '../recipe.ts';

export const keepContext = defineRecipe({
  name: 'keep-context',
  group: 'Context',
  summary: 'Save the latest requests, the edited files and your notes before compaction, and restore them after.',
  notFor: 'Standing instructions: CLAUDE.md is read again after compaction anyway.',
  keywords: `compact compaction forget forgets amnesia lose loses remember preserve survive restore summarised long
    conversation window notes plan`,
  options: { files: { kind: 'list', about: 'Notes to keep too, where they exist.', default: ['NOTES.md', 'TODO.md'] } },
  spec: ({ files }) => ({
    tryIt: 'Run /compact, and ask Claude what the keep-context hook told it.',
    rules: [
      { at: 'PreCompact', do: { saveContext: { files } } },
      { at: 'SessionStart', matcher: 'compact', do: { restoreContext: true } },
    ],
  }),
});
