import { findRecipe } from '../recipes/index.ts';
import type { HookFile } from '../spec/built-hook.ts';
import type { Spec } from '../spec/schema.ts';
import { packageVersion } from '../support/package-files.ts';
import { UserError } from '../support/user-error.ts';
import { updateInCodex } from './agents/codex.ts';
import { deliveryOf, syncDeliveries } from './delivery/index.ts';
import { FALLBACK_NOTES, withFallback } from './delivery/module-fallback.ts';
import { keepGitRules } from './git-rules.ts';
import { checkInterpreter } from './interpreter-version.ts';
import type { Layout } from './layout.ts';
import { isCaseFile, mergeCases } from './merge-cases.ts';
import { Draft } from './plan.ts';
import { fingerprint, type HookRecord, isNewer } from './records.ts';
import { discardFiles } from './remove.ts';
import {
  type HookRequest,
  type HooksPlan,
  type PreparedHook,
  prepareHook,
  type RecipeOptions,
  requestOf,
} from './request.ts';
import { reviseEntries, withShellLines } from './settings-entries.ts';
import { keepPackageScope, keepRuntime, pruneRuntime } from './shared-files.ts';

/** What an update changes besides the release. */
export interface Amendment extends Pick<HookRequest, 'language' | 'fail'> {
  set?: RecipeOptions;
  /** Options that go back to their defaults. */
  unset?: readonly string[];
  spec?: Spec;
}

function amended(request: HookRequest, { set = {}, unset = [], spec, language, fail }: Amendment): HookRequest {
  const changed = {
    ...request,
    ...(language && { language, bats: request.bats && language === 'bash' }),
    ...(fail && { fail }),
  };
  if ('spec' in changed) {
    if (Object.keys(set).length + unset.length === 0) return { ...changed, spec: spec ?? changed.spec };
    throw new UserError(`${request.name} comes from a spec, which has no options. Change it with --spec FILE.`);
  }
  if (spec)
    throw new UserError(
      `${request.name} comes from a recipe. Change it with --set, or replace it with \`hookwright add --spec FILE --force\`.`,
    );
  const stranger = unset.find((key) => !Object.hasOwn(findRecipe(changed.recipe).options, key));
  if (stranger)
    throw new UserError(
      `${changed.recipe} has no option ${stranger}. \`hookwright recipes ${changed.recipe}\` lists them.`,
    );
  const kept = Object.entries(changed.options ?? {}).filter(([key]) => !unset.includes(key));
  return { ...changed, options: { ...Object.fromEntries(kept), ...set } };
}

/** Takes a hook's entries over to its successor, with the user's edits, and drops the files that it no longer has. */
export function replaceHook(draft: Draft, old: HookRecord, { record }: PreparedHook): void {
  const found = draft.find(old);
  record.codex = old.codex;
  const wasOff = old.disabled && found.every((entry) => entry === undefined);
  if (wasOff) {
    record.disabled = (old.disabled ?? []).slice();
    for (const { from, to } of reviseEntries(old.entries, draft.find(old, record.disabled), record.entries)) {
      const at = from ? record.disabled.indexOf(from) : record.disabled.length;
      record.disabled.splice(at, 1, ...(to ? [{ ...to, position: from?.position }] : []));
    }
  } else draft.revise(reviseEntries(old.entries, found, record.entries));
  discardFiles(draft, old, record);
}

function isEdited(draft: Draft, old: HookRecord, path: string, wanted?: string): boolean {
  return ![undefined, old.files[path], wanted].includes(draft.fingerprintOf(draft.pathOf(path)));
}

function refreshFile(draft: Draft, old: HookRecord, file: HookFile, force: boolean): void {
  const path = draft.pathOf(file.path);
  if (!isEdited(draft, old, file.path, fingerprint(file.text)) || (force && !isCaseFile(file))) {
    draft.refresh(file);
    return;
  }
  const current = new TextDecoder().decode(draft.read(path));
  const merged = isCaseFile(file) ? mergeCases(current, old.caseParts ?? {}, file.text) : undefined;
  if (merged === undefined) draft.keep(path, file.text);
  else draft.refresh({ ...file, text: merged });
}

function updateOne(draft: Draft, name: string, amendment: Amendment, force: boolean): PreparedHook {
  const { layout } = draft;
  const old = draft.requireRecord(name);
  if (isNewer(old.hookwright, packageVersion()) && !force)
    throw new UserError(
      `${name} is from Hookwright ${old.hookwright}, and this is ${packageVersion()}. Upgrade Hookwright, or go back with --force.`,
    );
  const request = requestOf(old, layout);
  const hook = prepareHook(withFallback(amended(request, amendment), layout), layout);
  if (hook.language !== old.language) checkInterpreter(draft, hook, force);
  const { record, files } = hook;
  const changesDelivery = deliveryOf(old) !== hook.delivery;
  const script = files.find(({ role }) => role === 'script');
  const wanted = script && fingerprint(script.text);

  if (old.script && !force && isEdited(draft, old, old.script, wanted)) {
    draft.keep(draft.pathOf(old.script), script?.text);
    // Its cases and entries must go on fitting the script that stays.
    if (wanted !== old.files[old.script]) {
      if (Object.values(amendment).some(Boolean))
        draft.problems.push(
          `${name} was not changed, because its script was edited. Edit it, or overwrite it with --force.`,
        );
      if (changesDelivery) draft.problems.push(FALLBACK_NOTES.edited(name));
      draft.revise(draft.find(old).flatMap((from) => (from ? { from, to: withShellLines(from) } : [])));
      return { ...prepareHook(request, layout), record: old };
    }
  } else if (script) {
    if (script.path !== old.script && !force && isEdited(draft, old, script.path, wanted))
      throw new UserError(`${draft.pathOf(script.path)} already exists. Overwrite it with --force.`);
    draft.refresh(script);
  }
  if (changesDelivery) draft.notes.push(FALLBACK_NOTES.moved(name));
  if (amendment.set || amendment.unset) draft.notes.push(...hook.notes);
  for (const file of files) if (file.role !== 'runtime' && file !== script) refreshFile(draft, old, file, force);
  replaceHook(draft, old, hook);
  const isSame = JSON.stringify(record.files) === JSON.stringify(old.files);
  draft.setRecord(name, {
    ...old,
    ...record,
    disabled: record.disabled,
    hookwright: isSame ? old.hookwright : record.hookwright,
  });
  updateInCodex(draft, draft.requireRecord(name), hook.spec);
  return hook;
}

/** Brings hooks up to this release. A user's edits stay unless `force` is given, and their cases stay even then. */
export function planUpdate(
  layout: Layout,
  names: readonly string[],
  amendment: Amendment = {},
  force: boolean = false,
): HooksPlan {
  const draft = new Draft(layout);
  const own = names.filter((name) => draft.record(name)?.userScript);
  const remarks = Object.values(amendment).some(Boolean) ? draft.problems : draft.notes;
  remarks.push(...own.map((name) => `${name} is your own script, which \`update\` leaves alone.`));
  const hooks = names.filter((name) => !own.includes(name)).map((name) => updateOne(draft, name, amendment, force));
  const [edited] = keepRuntime(draft, force);
  // New scripts may not fit the runtime that would stay.
  if (edited) {
    const problems = [
      `${edited} was edited, so it was not refreshed and nothing was changed. Overwrite it with --force.`,
    ];
    return { ...new Draft(layout).plan('settings'), problems, hooks: [] };
  }
  syncDeliveries(draft);
  pruneRuntime(draft);
  keepPackageScope(draft);
  keepGitRules(draft);
  // With the records last, a repeat after a kill still knows what the files and entries were.
  return { ...draft.plan('settings'), hooks };
}
