import { EVENTS } from '../../claude/contract/events.ts';
import { defineRecipe } from '../recipe.ts';

export const sessionContext = defineRecipe({
  name: 'session-context',
  group: 'Context',
  summary: 'At the start of a session, tell Claude the branch, how far it is ahead or behind, and the changed files.',
  notFor: 'Facts that never change, which belong in CLAUDE.md.',
  keywords:
    'git status current branch uncommitted dirty modified recent state inject load startup launch begin start orient',
  options: {
    on: { kind: 'list', about: 'The kinds of start. Default: all.', choices: EVENTS.SessionStart.matcher?.values },
  },
  spec: ({ on }) => ({
    tryIt: 'Start a new session, and ask Claude what the session-context hook told it.',
    rules: [{ at: 'SessionStart', matcher: on.join('|') || undefined, do: { gitContext: true } }],
  }),
});
