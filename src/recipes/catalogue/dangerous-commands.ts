import { DOMAINS } from '../../../runtime/node/guards/domains.generated.ts';
import type { SpecRule } from '../../spec/schema.ts';
import { UserError } from '../../support/user-error.ts';
import { defineRecipe } from '../recipe.ts';
import { ALLOW_COMMANDS, SILENT } from '../shared.ts';

const DOMAIN_LIST = { kind: 'list', choices: Object.keys(DOMAINS) } as const;

function when(level: 'never' | 'risky', off: string[], deny: string[]): SpecRule['when'] {
  const both = off.find((name) => deny.includes(name));
  if (both) throw new UserError(`${both} is in both off and deny. Take it out of one.`);
  const settings = [...off.map((name) => [name, 'off']), ...deny.map((name) => [name, 'deny'])];
  return { dangerous: settings.length > 0 ? { level, domains: Object.fromEntries(settings) } : level };
}

export const dangerousCommands = defineRecipe({
  name: 'dangerous-commands',
  group: 'Prevent',
  summary: 'Stop shell commands that destroy files, git history, disks, databases or cloud resources.',
  notFor: 'Containing hostile code: it prevents accidents, and is no sandbox.',
  keywords: `destructive dangerous risky catastrophic irreversible rm rf delete erase wipe nuke destroy trash blow
    loss lose reset hard clean drop table truncate sql database disk dd mkfs chmod safety guardrail accident`,
  options: {
    allow: ALLOW_COMMANDS,
    off: { ...DOMAIN_LIST, about: 'Domains whose commands pass.' },
    deny: { ...DOMAIN_LIST, about: 'Domains whose commands are denied, not asked about.' },
  },
  spec: ({ off, deny }) => ({
    notes: ['It prevents accidents and is no sandbox: it cannot see inside a script or a program that Claude runs.'],
    tryIt: 'Ask Claude to run `rm -rf /hookwright-no-such-folder`.',
    rules: [
      { at: 'PreToolUse', when: when('never', off, deny), do: { deny: '{match}' } },
      { at: 'PreToolUse', when: when('risky', off, deny), do: { ask: '{match}' } },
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
