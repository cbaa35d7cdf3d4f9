import { harmlessUseOf } from '../../spec/derive/examples.ts';
import { defineRecipe } from '../recipe.ts';
import { ALLOW_COMMANDS } from '../shared.ts';

export const blockCommands = defineRecipe({
  name: 'block-commands',
  group: 'Prevent',
  summary: 'Deny the programs and arguments that you name, also inside chains, wrappers and sh -c.',
  notFor: 'One fixed spelling, which a permission rule denies with no script.',
  keywords: `forbid ban block disallow prohibit never program command cli terraform kubectl sudo publish deploy
    production prod npm yarn pip no-verify`,
  options: {
    commands: {
      kind: 'list',
      about: 'Programs, each with any arguments that it must have.',
      required: 'terraform destroy',
    },
    decision: { kind: 'text', about: 'What they get.', choices: ['deny', 'ask'], default: 'deny' },
    instead: {
      kind: 'text',
      about: 'What Claude should do instead.',
      default: 'If it is needed, ask the user to run it.',
    },
    allow: { ...ALLOW_COMMANDS, about: 'Commands to let through, such as "terraform destroy -help".' },
  },
  spec: ({ commands, decision, instead }) => ({
    tryIt: `Ask Claude to run \`${harmlessUseOf(commands[0] ?? '')}\`.`,
    rules: [
      {
        at: 'PreToolUse',
        when: { runs: commands },
        do:
          decision === 'ask'
            ? { ask: '`{match}` needs your agreement.' }
            : { deny: `\`{match}\` is not allowed here. ${instead}` },
      },
    ],
    moreCases: commands.slice(1).map((command) => ({
      name: `${decision} ${command}`,
      bash: harmlessUseOf(command),
      expect: { verdict: decision === 'ask' ? 'ask' : 'block' },
    })),
  }),
});
