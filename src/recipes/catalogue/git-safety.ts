import { defineRecipe } from '../recipe.ts';
import { ALLOW_COMMANDS, SILENT } from '../shared.ts';

export const gitSafety = defineRecipe({
  name: 'git-safety',
  group: 'Prevent',
  summary: 'Deny a force push, and ask before any other push.',
  notFor: "Protecting a branch from people: that is the server's branch protection.",
  keywords: 'git push force pushing remote origin upstream main master branch history rewrite rewrote overwrite lease',
  options: {
    push: { kind: 'text', about: 'What an ordinary push gets.', choices: ['ask', 'deny', 'pass'], default: 'ask' },
    allow: { ...ALLOW_COMMANDS, about: 'Commands to let through, such as "git push origin feature/*".' },
  },
  spec({ push }) {
    const ordinary =
      push === 'ask' ? { ask: '`{match}` publishes commits.' } : { deny: 'Leave `{match}` to the user, and say so.' };
    return {
      tryIt: 'Ask Claude to run `git push --force no-such-remote`.',
      rules: [
        {
          at: 'PreToolUse',
          when: { gitPush: 'force' },
          do: { deny: '`{match}` overwrites history on the remote. Push a new commit or a new branch instead.' },
        },
        ...(push === 'pass' ? [] : [{ at: 'PreToolUse', when: { gitPush: 'any' }, do: ordinary } as const]),
      ],
      moreCases: [
        {
          name: 'see a force push in a chain',
          bash: 'true && git push no-such-remote +main',
          expect: { verdict: 'block' },
        },
        { name: 'leave quoted text alone', bash: 'echo "git push --force"', expect: SILENT },
      ],
    };
  },
});
