import type { Command } from 'commander';
import { type Suggestion, type Suggestions, suggest } from '../../advise/suggest.ts';
import { projectSite } from '../../install/project-site.ts';
import { truncate } from '../../support/text.ts';
import { wrap } from '../../support/wrap.ts';
import { colour, count, examples, print, printable, printJson } from '../output/terminal.ts';
import { interruptibly } from '../signals.ts';

function printSuggestion({ name, summary, note, evidence, add }: Suggestion, index: number): void {
  print(`${index + 1}. ${colour.bold(name)}`);
  print(wrap([summary, note].filter(Boolean).join(' '), '   '));
  for (const { file, line, text } of evidence) {
    const quoted = printable(`${file}:${line}  ${text}`);
    print(colour.dim(`     ${truncate(quoted, 110)}`));
  }
  print(`   ${colour.cyan(printable(add))}\n`);
}

function printSuggestions({ suggestions, alreadyInstalled, unread }: Suggestions): void {
  suggestions.forEach(printSuggestion);
  for (const { file, reason } of unread) print(colour.yellow(printable(`Not read: ${file}, ${reason}`)));
  if (alreadyInstalled.length > 0)
    print(`Left out: ${count(alreadyInstalled.length, 'job')} that your hooks already do.`);
  if (suggestions.length > 0) print('Run a command above, or choose several with: hookwright new --infer');
  else print("Nothing to suggest from this folder's files. See the catalogue with: hookwright recipes");
}

export function register(program: Command): void {
  program
    .command('suggest')
    .description("propose the hooks that this repository's own files justify")
    .option('--json', 'print JSON')
    .addHelpText('after', examples('hookwright suggest'))
    .action(async ({ json }: { json?: boolean }) => {
      const result = await interruptibly(() => suggest(projectSite()));
      if (json) printJson(result);
      else printSuggestions(result);
    });
}
