import type { Payload } from '../../../src/claude/contract/payloads.ts';
import { changesFilesOf, gitSays, isDryRun, type Step, stepsOf } from '../guards/git-steps.ts';
import type { Place, ToolCall } from '../place.ts';
import { clip } from '../text.ts';
import { fails, type ShellJob } from './commands.ts';
import { foundNoTests } from './no-tests.ts';

/** The local branches that a push sends, and whose files are not those of HEAD. */
function otherBranchesPushed({ subcommand, options, folder }: Step, place: Place): string[] {
  if (subcommand !== 'push' || options.has('-d --delete')) return [];
  const sources = options.hasLong('--all --branches --mirror')
    ? ['']
    : options.operands.slice(1).flatMap((refspec) => /^\+?(?:refs\/heads\/)?([^:]+)/.exec(refspec)?.[1] ?? []);
  if (sources.length === 0) return [];
  const own = gitSays(place, folder, 'rev-parse', '--verify', '--quiet', 'HEAD^{tree}');
  const rows = gitSays(
    place,
    folder,
    'for-each-ref',
    '--format=%(tree) %(refname:lstrip=2)',
    ...sources.map((name) => `refs/heads/${name}`),
  );
  return rows.split('\n').flatMap((row) => (row && !row.startsWith(`${own} `) ? row.replace(/^\S+ /, '') : []));
}

/** Runs a check in each of the project's checkouts where the line would commit or push, and gives its failure. It cannot pass for a line that first changes the files, or pushes other ones. */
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
    const other = steps.flatMap((step) => (step.checkout === checkout ? otherBranchesPushed(step, place) : []))[0];
    if (other) return `(It was not run: the files here are not those of ${other}. Switch to it, and push from there.)`;
    const findings = await fails(input, { ...place, cwd: checkout }, check);
    if (findings && !foundNoTests(check.command, findings)) return findings;
  }
  return undefined;
}
