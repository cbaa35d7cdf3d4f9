import { type Command, Option } from 'commander';
import { stringify } from 'yaml';
import type { Saved, SaveOptions } from '../../cases/save-tried.ts';
import { VERDICTS } from '../../claude/contract/outcome.ts';
import { UserError } from '../../support/user-error.ts';
import { printRemarks } from '../output/hook-result.ts';
import { clipped } from '../output/outcome.ts';
import { indent, print, printable, showPath } from '../output/terminal.ts';

export function withSaveFlags(command: Command, what: string): Command {
  return command
    .optionsGroup('To keep a case:')
    .option('--save <name>', `keep ${what} as a case of this name, with secrets redacted`)
    .addOption(
      new Option('--expect <verdict>', 'the verdict that it should have (default: the one it has)').choices(VERDICTS),
    )
    .option('--dry-run', 'show the case and write nothing')
    .option('-y, --yes', 'replace a case of the same name');
}

export function checkSaveFlags({ save, expect }: SaveOptions): void {
  if (save?.trim() === '') throw new UserError('--save needs a name for the case.');
  if (expect && save === undefined) throw new UserError('--expect is for a case. Add --save NAME.');
}

export function printSaved(saved: readonly Saved[]): void {
  for (const { file, written, case: testCase, warnings } of saved) {
    print(`\n${written ? 'Saved in' : 'Would save in'} ${printable(showPath(file))}:`);
    print(indent(clipped(stringify([testCase], { lineWidth: 0 }).trimEnd())));
    printRemarks({ failures: [], warnings, notes: [] });
  }
}
