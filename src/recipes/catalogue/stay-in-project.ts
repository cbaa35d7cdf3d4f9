import { defineRecipe } from '../recipe.ts';
import { askOrDeny, DECISION, SILENT, stoppedBy } from '../shared.ts';

export const stayInProject = defineRecipe({
  name: 'stay-in-project',
  group: 'Prevent',
  summary: 'Ask before a file tool or a shell command writes outside the project and temporary folders.',
  notFor: "Confining programs, which Claude Code's sandbox does: what a script or an installer writes is not seen.",
  keywords: 'outside inside within project directory workspace boundary confine writes home escape',
  options: {
    decision: DECISION,
    allow: { kind: 'list', about: 'Globs to let through, such as ~/notes/ or //opt/cache/.' },
  },
  spec: ({ decision }) => ({
    tryIt: 'Ask Claude to write ~/hookwright-trial.txt.',
    rules: [
      {
        at: 'PreToolUse',
        when: { writesOutside: true },
        do: askOrDeny(
          decision,
          'This changes {match}, outside the project.',
          'Work inside it or in a temporary folder, or ask the user.',
        ),
      },
    ],
    moreCases: [
      { name: 'stop a write after a cd', bash: 'false && cd ~ && touch elsewhere.txt', expect: stoppedBy(decision) },
      { name: 'leave a read outside alone', bash: 'cat ~/.profile > copy.txt 2> /dev/null', expect: SILENT },
      { name: 'leave a temporary file alone', bash: 'false && echo text > /tmp/scratch.txt', expect: SILENT },
      { name: "leave Claude's plans alone", write: '{home}/.claude/plans/plan.md', expect: SILENT },
    ],
  }),
});
