import { defineRecipe } from '../recipe.ts';
import { ALLOW_COMMANDS, SILENT } from '../shared.ts';

export const noSkipHooks = defineRecipe({
  name: 'no-skip-hooks',
  group: 'Prevent',
  summary: "Deny skipping git's own hooks: --no-verify, commit -n, HUSKY=0, SKIP=, core.hooksPath and the like.",
  notFor: "Keeping Claude Code's own hooks from being changed: this is about git's.",
  keywords: 'no-verify verify skip bypass git hooks pre-commit husky lefthook hookspath',
  options: {
    decision: { kind: 'text', about: 'What such a command gets.', choices: ['deny', 'ask'], default: 'deny' },
    allow: { ...ALLOW_COMMANDS, about: 'Commands to let through, such as "git push --no-verify backup *".' },
  },
  spec({ decision }) {
    const says = "`{match}` keeps git's hooks from running.";
    const stopped = { verdict: decision === 'ask' ? 'ask' : 'block' } as const;
    const commit = (words: string): string => `git commit ${words} -- no-such-file`;
    return {
      tryIt: 'Ask Claude to run `git push --no-verify no-such-remote`.',
      rules: [
        {
          at: 'PreToolUse',
          when: { skipsHooks: true },
          do:
            decision === 'ask'
              ? { ask: says }
              : { deny: `${says} Let them run and fix what they report, or ask the user.` },
        },
      ],
      moreCases: [
        { name: 'see -n among other flags', bash: commit('-qnm x'), expect: stopped },
        { name: 'see an exported variable', bash: `export HUSKY=0; ${commit('-m x')}`, expect: stopped },
        { name: 'leave a message alone', bash: commit('-m "drop --no-verify and -n"'), expect: SILENT },
        { name: 'leave a dry run alone', bash: 'git push -n no-such-remote', expect: SILENT },
      ],
    };
  },
});
