import { dirname } from 'node:path';
import { type Command, Option } from 'commander';
import { stringify } from 'yaml';
import { hookNameOf, ownHandlers } from '../../cases/find-cases.ts';
import { onlyObserves } from '../../cases/hook-under-test.ts';
import { type CaseToSave, planCase, type SavedCase, type Target, targetOf } from '../../cases/save-case.ts';
import { applyChanges } from '../../claude/config/edit/transaction.ts';
import { loadConfiguration } from '../../claude/config/load.ts';
import type { Configuration } from '../../claude/config/model.ts';
import type { Site } from '../../claude/config/site.ts';
import { describeHandler } from '../../claude/contract/handlers.ts';
import { type HandlerReport, type Outcome, VERDICTS, type Verdict } from '../../claude/contract/outcome.ts';
import { UserError } from '../../support/user-error.ts';
import { printRemarks } from '../output/hook-result.ts';
import { clipped } from '../output/outcome.ts';
import { indent, print, printable, showPath } from '../output/terminal.ts';

export interface SaveFlags {
  save?: string;
  expect?: Verdict;
  dryRun?: boolean;
  yes?: boolean;
}

export type Saved = Omit<SavedCase, 'change'> & { written: boolean };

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

export function checkSaveFlags({ save, expect }: SaveFlags): void {
  if (save?.trim() === '') throw new UserError('--save needs a name for the case.');
  if (expect && save === undefined) throw new UserError('--expect is for a case. Add --save NAME.');
}

/** Adds the case to each target: to all of them, or to none. */
export async function saveTo(
  targets: readonly (readonly [Target, CaseToSave])[],
  configuration: Configuration,
  flags: SaveFlags,
): Promise<Saved[]> {
  const plans: SavedCase[] = [];
  for (const [target, wanted] of targets) {
    plans.push(await planCase(target, { ...wanted, expect: flags.expect, mayReplace: flags.yes }, configuration));
  }
  if (!flags.dryRun && plans[0])
    applyChanges(
      dirname(plans[0].file),
      plans.map(({ change }) => change),
    );
  return plans.map(({ change: _, ...saved }) => ({ ...saved, written: !flags.dryRun }));
}

const spoke = ({ handler, stdout, exitCode, received }: HandlerReport): boolean =>
  Boolean(stdout?.trim() || exitCode || received) || onlyObserves(handler);

/** Keeps a tried event for the hook that `only` or the case's name names; else for those that answered, or all that ran. */
export function saveTried(
  wanted: CaseToSave,
  outcome: Outcome,
  site: Site,
  flags: SaveFlags & { hook?: string },
): Promise<Saved[]> {
  const configuration = loadConfiguration(site);
  const candidates = ownHandlers(configuration).flatMap((configured) => {
    const { event, handler, source } = configured;
    const reports = outcome.handlers.filter(
      (each) => each.handler === describeHandler(handler) && (each.source ?? source.file) === source.file,
    );
    if (event !== wanted.step.event || reports.length === 0) return [];
    const ran = reports.filter((each) => each.ran);
    return [{ target: targetOf(configured, configuration, wanted.name), ran: ran.length > 0, spoke: ran.some(spoke) }];
  });
  const named = candidates.filter(
    ({ target }) => hookNameOf(target.file) === (flags.hook ?? wanted.name) && (flags.hook || !target.handler),
  );
  const others = flags.hook ? [] : [candidates.filter((each) => each.spoke), candidates.filter((each) => each.ran)];
  const chosen = [named, ...others].find((each) => each.length > 0) ?? [];
  const targets = [...new Map(chosen.map(({ target }) => [target.file + target.handler, target])).values()];
  const names = [...new Set(candidates.map(({ target }) => hookNameOf(target.file)))];
  const choose = names.length > 0 ? `Choose with --hook, from ${names.join(', ')}.` : 'Try an event that one runs on.';
  if (targets.length === 0)
    throw new UserError(
      `Nothing was saved: no ${flags.hook ? `hook named ${flags.hook}` : 'hook of yours'} ran. ${choose}`,
    );
  if (new Set(targets.map(({ file }) => file)).size < targets.length) {
    throw new UserError(
      'Nothing was saved: several handlers without a script ran. Write a case file for each, with `handler:`.',
    );
  }
  if (flags.expect && targets.length > 1)
    throw new UserError(`Nothing was saved: --expect is about one hook. ${choose}`);
  const isEnforced = !outcome.handlers.some(({ ran, handler }) => ran && onlyObserves(handler));
  const isAlone =
    isEnforced && targets.length === 1 && candidates.every((each) => !each.spoke || chosen.includes(each));
  return saveTo(
    targets.map((target) => [target, { ...wanted, seen: isAlone ? outcome : undefined }]),
    configuration,
    flags,
  );
}

export function printSaved(saved: readonly Saved[]): void {
  for (const { file, written, case: testCase, warnings } of saved) {
    print(`\n${written ? 'Saved in' : 'Would save in'} ${printable(showPath(file))}:`);
    print(indent(clipped(stringify([testCase], { lineWidth: 0 }).trimEnd())));
    printRemarks({ failures: [], warnings, notes: [] });
  }
}
