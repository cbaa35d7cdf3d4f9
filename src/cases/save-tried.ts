// Saves an event that was tried or replayed as a case of the hooks that answered it.
import { dirname } from 'node:path';
import { applyChanges } from '../claude/config/edit/transaction.ts';
import { loadConfiguration } from '../claude/config/load.ts';
import type { Configuration } from '../claude/config/model.ts';
import type { Site } from '../claude/config/site.ts';
import { describeHandler } from '../claude/contract/handlers.ts';
import type { HandlerReport, Outcome, Verdict } from '../claude/contract/outcome.ts';
import { UserError } from '../support/user-error.ts';
import { hookNameOf, ownHandlers } from './find-cases.ts';
import { onlyObserves } from './hook-under-test.ts';
import { type CaseToSave, planCase, type SavedCase, type Target, targetOf } from './save-case.ts';

export interface SaveOptions {
  save?: string;
  expect?: Verdict;
  dryRun?: boolean;
  yes?: boolean;
}

export type Saved = Omit<SavedCase, 'change'> & { written: boolean };

/** Adds the case to each target: to all of them, or to none. */
export async function saveTo(
  targets: readonly (readonly [Target, CaseToSave])[],
  configuration: Configuration,
  options: SaveOptions,
): Promise<Saved[]> {
  const plans: SavedCase[] = [];
  for (const [target, wanted] of targets) {
    plans.push(await planCase(target, { ...wanted, expect: options.expect, mayReplace: options.yes }, configuration));
  }
  const changes = plans.map(({ change }) => change);
  if (!options.dryRun && plans[0]) applyChanges(dirname(plans[0].file), changes);
  return plans.map(({ change: _, ...saved }) => ({ ...saved, written: !options.dryRun }));
}

const hasAnswered = ({ handler, stdout, exitCode, received }: HandlerReport): boolean =>
  Boolean(stdout?.trim() || exitCode || received) || onlyObserves(handler);

/** Saves the case for the hook that `hook` or the case's name names; else for those that answered, or all that ran. */
export function saveTried(
  wanted: CaseToSave,
  outcome: Outcome,
  site: Site,
  options: SaveOptions & { hook?: string },
): Promise<Saved[]> {
  const configuration = loadConfiguration(site);
  const candidates = ownHandlers(configuration).flatMap((configured) => {
    const { event, handler, source } = configured;
    const reports = outcome.handlers.filter(
      (each) => each.handler === describeHandler(handler) && (each.source ?? source.file) === source.file,
    );
    if (event !== wanted.step.event || reports.length === 0) return [];
    const ran = reports.filter((each) => each.ran);
    const target = targetOf(configured, configuration, wanted.name);
    return [{ target, ran: ran.length > 0, answered: ran.some(hasAnswered) }];
  });
  const named = candidates.filter(
    ({ target }) => hookNameOf(target.file) === (options.hook ?? wanted.name) && (options.hook || !target.handler),
  );
  const others = options.hook
    ? []
    : [candidates.filter((each) => each.answered), candidates.filter((each) => each.ran)];
  const chosen = [named, ...others].find((each) => each.length > 0) ?? [];
  const targets = [...new Map(chosen.map(({ target }) => [target.file + target.handler, target])).values()];
  const names = [...new Set(candidates.map(({ target }) => hookNameOf(target.file)))];
  const choose = names.length > 0 ? `Choose with --hook, from ${names.join(', ')}.` : 'Try an event that one runs on.';
  if (targets.length === 0)
    throw new UserError(
      `Nothing was saved: no ${options.hook ? `hook named ${options.hook}` : 'hook of yours'} ran. ${choose}`,
    );
  if (new Set(targets.map(({ file }) => file)).size < targets.length) {
    throw new UserError(
      'Nothing was saved: several handlers without a script ran. Write a case file for each, with `handler:`.',
    );
  }
  if (options.expect && targets.length > 1)
    throw new UserError(`Nothing was saved: --expect is about one hook. ${choose}`);
  const isEnforced = !outcome.handlers.some(({ ran, handler }) => ran && onlyObserves(handler));
  const isAlone =
    isEnforced && targets.length === 1 && candidates.every((each) => !each.answered || chosen.includes(each));
  return saveTo(
    targets.map((target) => [target, { ...wanted, seen: isAlone ? outcome : undefined }]),
    configuration,
    options,
  );
}
