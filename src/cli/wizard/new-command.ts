import type { Command } from 'commander';
import type { AddOptions } from '../install/add-hooks.ts';
import { withWritingFlags } from '../install/flags.ts';
import { examples, repeated } from '../output/terminal.ts';
import { runWizard } from './wizard.ts';

const BEHAVIOURS = ['deny', 'ask', 'allow'] as const;

type Flags = AddOptions & { infer?: true } & Partial<Record<'use' | (typeof BEHAVIOURS)[number], string[]>>;

/** Each quoted text is a wish. Bare words, between which a few may be quoted, are one. */
function descriptionsIn(words: readonly string[]): string[] {
  const texts = words.map((word) => word.trim()).filter(Boolean);
  return texts.every((text) => /\s/.test(text)) ? texts : [texts.join(' ')];
}

export function register(program: Command): void {
  const command = program
    .command('new')
    .description('build hooks by answering questions')
    .argument('[descriptions...]', 'what should happen, in plain words; quote each wish')
    .option('--infer', "start from this repository's own files")
    .option('--use <name>', 'the recipe or route for a description (repeatable)', repeated);
  for (const behaviour of BEHAVIOURS)
    command.option(`--${behaviour} <rule>`, `add this permission rule to "${behaviour}" (repeatable)`, repeated);
  withWritingFlags(command, 'where to install (default: project)')
    .option('--no-host', 'test on the simulator only')
    .addHelpText(
      'after',
      examples(
        'hookwright new',
        'hookwright new "run the formatter after every edit" "never read .env"',
        'hookwright new --infer --dry-run',
        "hookwright new --deny 'Bash(terraform apply *)' --yes",
      ),
    )
    .action(async (words: string[], flags: Flags) => {
      const rules = BEHAVIOURS.flatMap((behaviour) => (flags[behaviour] ? { behaviour, rules: flags[behaviour] } : []));
      process.exitCode = await runWizard({
        ...flags,
        descriptions: descriptionsIn(words),
        use: flags.use ?? [],
        rules,
      });
    });
}
