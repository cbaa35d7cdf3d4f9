// The flags that the installing commands share.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { SCOPES } from '../../install/layout.ts';
import { LANGUAGE_NAMES, type LanguageName } from '../../spec/languages/language.ts';

export type Assignment = [key: string, value: string];

export function collectAssignment(text: string, earlier: Assignment[] = []): Assignment[] {
  const [, key, value] = /^([\w.-]+)=(.*)$/s.exec(text) ?? [];
  if (key === undefined || value === undefined) throw new InvalidArgumentError('Write it as KEY=VALUE.');
  return [...earlier, [key, value]];
}

/** A key that is given several times has a list. */
export function groupAssignments(assignments: readonly Assignment[]): Record<string, string[]> {
  const valuesOf = (key: string): string[] => assignments.flatMap(([each, value]) => (each === key ? [value] : []));
  return Object.fromEntries(assignments.map(([key]) => [key, valuesOf(key)]));
}

export function withWritingFlags(
  command: Command,
  scopeHelp: string = 'needed when several scopes have the name',
): Command {
  return command
    .addOption(new Option('--scope <scope>', scopeHelp).choices(SCOPES))
    .option('--dry-run', 'show the plan and write nothing')
    .option('-y, --yes', 'write without asking')
    .option('--verbose', 'show the plan even with --yes, and all advice')
    .option('--json', 'report as JSON');
}

export interface BuildingFlags {
  spec?: string;
  set?: Assignment[];
  lang?: LanguageName;
  fail?: 'open' | 'closed';
}

export function withBuildingFlags(command: Command): Command {
  return command
    .option('--spec <file>', 'a custom hook, in YAML or JSON; - is stdin')
    .option('--set <key=value>', 'an option of the recipe; repeat it for a list', collectAssignment)
    .addOption(new Option('--lang <language>', 'the language of the script').choices(LANGUAGE_NAMES))
    .addOption(
      new Option('--fail <mode>', 'on its own error, let the action through or block it').choices(['open', 'closed']),
    )
    .option('--no-host', 'test on the simulator only');
}
