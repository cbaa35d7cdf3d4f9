import type { Payload } from '../../../src/claude/contract/payloads.ts';
import { changesFilesOf, gitSays, isDryRun, stepsOf } from '../guards/git-steps.ts';
import type { Place, ToolCall } from '../place.ts';
import { clip } from '../text.ts';
import { fails, type ShellJob } from './commands.ts';
import { foundNoTests } from './no-tests.ts';

/** Runs a check in each of the project's checkouts where the line would commit or push, and gives its failure. It cannot pass for a line that first changes the files. */
export async function failsBefore(
  input: Payload & ToolCall,
  place: Place,
  { git, ...check }: ShellJob & { git: readonly string[] },
): Promise<string | undefined> {
  const repositoryOf = (folder: string): string =>
    gitSays(place, folder, 'rev-parse', '--path-format=absolute', '--git-common-dir');
  const all = stepsOf(input, place);
  const steps = all.filter(
    (step) =>
      git.includes(step.subcommand) &&
      !isDryRun(step) &&
      !(step.subcommand === 'push' && step.options.has('-d --delete')),
  );
  for (const checkout of new Set(steps.flatMap((step) => step.checkout ?? []))) {
    if (repositoryOf(checkout) !== repositoryOf(place.projectDir)) continue;
    const earlier = all.slice(
      0,
      all.findLastIndex((step) => steps.includes(step) && step.checkout === checkout),
    );
    const change = earlier.find((step) => changesFilesOf(checkout, step, place));
    if (change)
      return `(It was not run: \`${clip(change.command.text, 80)}\` would change files after it. Run that first.)`;
    const findings = await fails(input, { ...place, cwd: checkout }, check);
    if (findings && !foundNoTests(check.command, findings)) return findings;
  }
  return undefined;
}
