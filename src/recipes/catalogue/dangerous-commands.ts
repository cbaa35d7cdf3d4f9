import { defineRecipe } from '../recipe.ts';
import { ALLOW_COMMANDS, SILENT } from '../shared.ts';

export const dangerousCommands = defineRecipe({
  name: 'dangerous-commands',
  group: 'Prevent',
  summary: 'Stop shell commands that destroy files, git history, disks or databases.',
  notFor: 'Containing hostile code: it prevents accidents, and is no sandbox.',
  keywords: `destructive dangerous risky catastrophic irreversible rm rf delete erase wipe nuke destroy trash blow
    loss lose reset hard clean drop table truncate sql database disk dd mkfs chmod safety guardrail accident`,
  options: { allow: ALLOW_COMMANDS },
  spec: () => ({
    notes: ['It prevents accidents and is no sandbox: it cannot see inside a script or a program that Claude runs.'],
    tryIt: 'Ask Claude to run `rm -rf /hookwright-no-such-folder`.',
    rules: [
      { at: 'PreToolUse', when: { dangerous: 'never' }, do: { deny: '{match}' } },
      { at: 'PreToolUse', when: { dangerous: 'risky' }, do: { ask: '{match}' } },
    ],
    // These reach the real Claude Code, so each is harmless in a scratch project even if it were run.
    cases: [
      {
        name: "deny deleting the project's history",
        bash: 'rm -rf .git',
        expect: { verdict: 'block', claudeReads: '' },
      },
      {
        name: 'see through a wrapper and a shell',
        bash: `env sh -c 'mkdir -p src && cd src && rm -fr ../.git'`,
        expect: { verdict: 'block' },
      },
      {
        name: 'deny it in PowerShell too',
        payload: { tool_name: 'PowerShell', tool_input: { command: 'Remove-Item -Recurse -Force .git' } },
        expect: { verdict: 'block' },
      },
      { name: 'ask before work is discarded', git: true, bash: 'git reset --hard', expect: { verdict: 'ask' } },
      { name: 'leave ordinary clean-up alone', bash: 'rm -rf node_modules dist', expect: SILENT },
      { name: 'leave quoted text alone', bash: 'echo "never run rm -rf .git"', expect: SILENT },
    ],
  }),
});
