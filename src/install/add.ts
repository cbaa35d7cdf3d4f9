import { isDeepStrictEqual } from 'node:util';
import { launcherName } from '../analysis/launcher-name.ts';
import { languagesFor } from '../spec/languages/index.ts';
import { findProgram } from '../support/find-program.ts';
import { UserError } from '../support/user-error.ts';
import { registerInCodex } from './agents/codex.ts';
import { DEFAULT_DELIVERY, deliveryOf, syncDeliveries } from './delivery/index.ts';
import { FALLBACK_NOTES, withFallback } from './delivery/module-fallback.ts';
import { findOverlaps } from './find-overlaps.ts';
import { keepGitRules } from './git-rules.ts';
import { checkInterpreter, interpreterFault } from './interpreter-version.ts';
import { holdsUserSettings, type Layout } from './layout.ts';
import { Draft } from './plan.ts';
import { fingerprint, type HookRecord } from './records.ts';
import { projectNotes } from './repository-warnings.ts';
import { type HookRequest, type HooksPlan, type PreparedHook, prepareHook, requestOf } from './request.ts';
import { isAtHand, programsOf } from './required-programs.ts';
import { keepManifest, keepPackageScope, keepRuntime, pruneRuntime } from './shared-files.ts';
import { replaceHook } from './update.ts';

/** Whether an installed hook is all that a request says. What the request leaves open may be anything. */
function satisfies({ record: old, options: had }: PreparedHook, { request, record, options }: PreparedHook): boolean {
  const given = 'recipe' in request ? Object.keys(request.options ?? {}) : [];
  return (
    old.recipe === record.recipe &&
    isDeepStrictEqual(old.spec, record.spec && JSON.parse(JSON.stringify(record.spec))) &&
    given.every((key) => isDeepStrictEqual(had[key], options[key])) &&
    (['language', 'fail', 'bats'] as const).every((key) => !request[key] || request[key] === old[key]) &&
    [DEFAULT_DELIVERY, deliveryOf(old)].includes(deliveryOf(request)) &&
    (!request.observe || old.enforcing !== undefined)
  );
}

function refuseReplacing({ name, recipe }: HookRecord): never {
  const change = `hookwright update ${name} ${recipe ? '--set KEY=VALUE' : '--spec FILE'}`;
  throw new UserError(
    `${name} is already installed, and differs from what you ask for. Nothing was changed.\n` +
      `Change it with \`${change}\`, add a second one with --name, or replace it with --force.`,
  );
}

function refuseOverwriting(draft: Draft, { files }: PreparedHook): void {
  const taken = files.find(({ role, path, text }) => {
    return role !== 'runtime' && ![undefined, fingerprint(text)].includes(draft.fingerprintOf(draft.pathOf(path)));
  });
  if (taken)
    throw new UserError(
      `${draft.pathOf(taken.path)} already exists. Nothing was changed.\n` +
        'Choose another name with --name, or overwrite it with --force.',
    );
}

/** A guard that fails closed and cannot start would stop the very session that installs it. */
function checkPrograms(draft: Draft, { needs, record, spec }: PreparedHook, force: boolean): void {
  const { root, site } = draft.layout;
  for (const program of programsOf(spec, root).filter((name) => !isAtHand(name, root, site.env)))
    draft.notes.push(
      `${record.name} runs ${program}, which is neither on PATH nor among the project's installed packages.`,
    );
  // Only a shared hook's line looks for Python under its other names.
  const looksFurther = record.entries.some(({ handler }) => !handler.args);
  const launcherOf = (name: string): string => (looksFurther ? launcherName(name, site.env) : name);
  const missing = needs.filter((name) => !/[\\/]/.test(name) && !findProgram(launcherOf(name), site.env));
  if (missing.length === 0) return;
  const lacks = `${record.name} needs ${missing.join(' and ')}, which PATH does not have`;
  if (!force && record.entries.some(({ handler }) => handler.onFailure === 'block'))
    throw new UserError(
      `${lacks}. It fails closed, so it would block every time. Nothing was changed.\n` +
        'Install that, choose another --lang, or go ahead with --force.',
    );
  draft.notes.push(`${lacks}. It cannot run here until that is installed.`);
}

/** Where the user chose no language and the usual one cannot run in the project, another that can. */
function inLanguageThatRuns(request: HookRequest, layout: Layout): PreparedHook {
  const usual = prepareHook(request, layout);
  const isChosen = request.language || request.bats || usual.spec.launcher;
  const fault = !isChosen && interpreterFault(usual, layout);
  if (!fault) return usual;
  const other = languagesFor(usual.spec)
    .filter((language) => language !== usual.language)
    .map((language) => prepareHook({ ...request, language }, layout))
    .find((hook) => hook.needs.every((name) => findProgram(name, layout.site.env)) && !interpreterFault(hook, layout));
  if (!other) return usual;
  return { ...other, request, notes: [...other.notes, `It is written in ${other.language}, because ${fault.why}.`] };
}

/** Says so before the user agrees, when the entries would land in a file that has no effect. */
export function checkSettings(draft: Draft): void {
  const { notLoaded } = draft.settings.source();
  if (!notLoaded) return;
  draft.notes.push(
    `Claude Code skips all of ${draft.layout.settingsFile}, because ${notLoaded.reason} (line ${notLoaded.span.line}). ` +
      'No hook in it runs until you correct that.',
  );
}

/** Puts in the files and entries that are missing, which is also how a repeat finishes after a kill. */
function complete(draft: Draft, { files }: PreparedHook, record: HookRecord, overwrite: boolean): void {
  for (const file of files) {
    const { path, role, text } = file;
    const current = draft.fingerprintOf(draft.pathOf(path));
    if (role === 'runtime' || (current && (!overwrite || current === fingerprint(text)))) continue;
    draft.refresh(file);
    record.files[path] = fingerprint(text);
  }
  if (record.disabled) return;
  const found = draft.find(record);
  for (const [index, entry] of record.entries.entries()) if (!found[index]) draft.put(entry);
}

function addOne(draft: Draft, hook: PreparedHook, force: boolean): PreparedHook {
  const { record } = hook;
  const old = draft.record(record.name);
  if (old?.userScript)
    throw new UserError(`${old.name} already names a script of yours. Choose another name with --name.`);
  if (old && !force) {
    const installed = { ...prepareHook(requestOf(old, draft.layout), draft.layout), record: old };
    if (!satisfies(installed, hook)) refuseReplacing(old);
    complete(draft, installed, old, false);
    registerInCodex(draft, old, installed.spec, hook.request.codex);
    return installed;
  }
  checkPrograms(draft, hook, force);
  checkInterpreter(draft, hook, force);
  draft.notes.push(...hook.notes.map((note) => `${record.name}: ${note}`));
  if (!force) refuseOverwriting(draft, hook);
  if (old) replaceHook(draft, old, hook);
  draft.setRecord(record.name, record);
  complete(draft, hook, record, force);
  registerInCodex(draft, record, hook.spec, hook.request.codex);
  return hook;
}

export function refuseUserSettings(layout: Layout): void {
  if (layout.scope === 'project' && holdsUserSettings(layout.site, layout.root))
    throw new UserError(
      `${layout.settingsFile} holds your settings for every project. Use --scope user, or run this in a project.`,
    );
}

/** Installs hooks in one scope. With `force` it overwrites files and replaces a hook of the same name. */
export function planAdd(layout: Layout, requests: readonly HookRequest[], force: boolean = false): HooksPlan {
  refuseUserSettings(layout);
  const draft = new Draft(layout);
  const added = requests.map((request) => addOne(draft, inLanguageThatRuns(request, layout), force));
  const [edited] = keepRuntime(draft, force);
  if (edited)
    throw new UserError(
      `${draft.pathOf(edited)} is not as Hookwright wrote it, and this hook needs its own version. Nothing was changed.\n` +
        'Overwrite it with --force.',
    );
  checkSettings(draft);
  if (force) pruneRuntime(draft);
  syncDeliveries(draft);
  keepManifest(draft);
  keepPackageScope(draft);
  keepGitRules(draft);
  const hooks = [...new Map(added.map((hook) => [hook.record.name, hook])).values()];
  return { ...draft.plan('records'), hooks };
}

/** As `planAdd`, but a hook whose requested delivery would not work for teammates gets the default one. */
function planAddWithFallback(layout: Layout, requests: readonly HookRequest[], force?: boolean): HooksPlan {
  const wanted = requests.map((request) => withFallback(request, layout));
  const plan = planAdd(layout, wanted, force);
  const notes = plan.hooks.flatMap(({ record }, at) => {
    if (wanted[at] === requests[at]) return [];
    return FALLBACK_NOTES[deliveryOf(record) === DEFAULT_DELIVERY ? 'moved' : 'alreadyInstalled'](record.name);
  });
  return { ...plan, notes: [...plan.notes, ...notes] };
}

/** Returns a function that makes the plan. It is called to show the plan, and again under the lock to carry it out. */
export function addPlanner(layout: Layout, requests: readonly HookRequest[], force?: boolean): () => HooksPlan {
  let remarks: string[] | undefined;
  return () => {
    const plan = planAddWithFallback(layout, requests, force);
    remarks ??= plan.changes.length > 0 ? [...findOverlaps(layout, plan.hooks), ...projectNotes(plan)] : [];
    return { ...plan, notes: [...plan.notes, ...remarks] };
  };
}
