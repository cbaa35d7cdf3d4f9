import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { DATA_FOLDER } from '../../runtime/node/data-files.ts';
import { CASES_SUFFIX } from '../cases/case-schema.ts';
import { hookNameOf } from '../cases/find-cases.ts';
import { handlersOfFile } from '../cases/select-case-files.ts';
import { readBytes } from '../claude/config/edit/atomic-write.ts';
import { isFile } from '../claude/config/files.ts';
import type { Configuration, ConfiguredHandler, ValuePath } from '../claude/config/model.ts';
import { mainCheckout } from '../claude/config/repository.ts';
import type { Site } from '../claude/config/site.ts';
import { parseSource } from '../claude/config/source.ts';
import { didYouMean } from '../support/closest.ts';
import { catchUserError, UserError } from '../support/user-error.ts';
import type { Delivery } from './delivery/delivery.ts';
import { deliveryOf } from './delivery/index.ts';
import { holdsUserSettings, type Layout, layoutAt, layoutFor, projectRoot, SCOPES, type Scope } from './layout.ts';
import { type OtherHandlers, otherHandlersIn, scriptIn } from './other-handlers.ts';
import { type HookRecord, type Records, readRecords } from './records.ts';
import { entriesIn, findEntries, isObserving } from './settings-entries.ts';

/** A hook that Hookwright installed. Paths are absolute. */
export interface InstalledHook extends Pick<HookRecord, 'name' | 'recipe' | 'options' | 'language'> {
  scope: Scope;
  delivery: Delivery;
  record: HookRecord;
  /** Read from the settings: a hook whose entries were deleted by hand is disabled too. */
  state: 'active' | 'disabled' | 'observing';
  /** Whether its entries are gone although `disable` did not take them. */
  lost: boolean;
  /** While it observes: how often it would have made each decision in this project. */
  observed?: Record<string, number>;
  events: string[];
  settingsFile: string;
  /** The path to each of its handlers in that file, or to the handler's group if that holds no other. */
  paths: ValuePath[];
  script?: string;
  casesFile: string;
}

export function ownsHandler(
  { settingsFile, paths, script }: InstalledHook,
  { source, path, inModule }: ConfiguredHandler,
): boolean {
  if (inModule) return inModule.script === script;
  return settingsFile === source.file && paths.some((own) => own.every((step, at) => step === path[at]));
}

export function observationsFile(projectDir: string, name: string): string {
  return join(projectDir, DATA_FOLDER, `${name}.observed.jsonl`);
}

function countObservations(file: string): Record<string, number> {
  const counts = new Map<string, number>();
  // A full log is set aside as NAME.1.
  const logs = [`${file}.1`, file].filter(isFile);
  for (const line of logs.flatMap((log) => readFileSync(log, 'utf8').split('\n'))) {
    try {
      const { decision } = JSON.parse(line);
      if (typeof decision === 'string') counts.set(decision, (counts.get(decision) ?? 0) + 1);
    } catch {
      // A hook that was ended can leave half a line.
    }
  }
  return Object.fromEntries(counts);
}

export function hooksIn(layout: Layout): InstalledHook[] {
  const { scope, settingsFile, folder, site } = layout;
  const { hooks } = readRecords(layout);
  if (hooks.length === 0) return [];
  const present = entriesIn(parseSource(scope, settingsFile, readBytes(settingsFile)?.toString() ?? ''));
  return hooks.map((record) => {
    const { name, recipe, options, language, script } = record;
    const found = findEntries(record, present, layout, hooks).filter((entry) => entry !== undefined);
    const delivery = deliveryOf(record);
    const { isLive, events } = delivery.registration(record, layout, found);
    const state = !isLive ? 'disabled' : found.some(isObserving) ? 'observing' : 'active';
    return {
      name,
      scope,
      recipe,
      options,
      language,
      delivery,
      record,
      state,
      lost: !isLive && !record.disabled,
      observed: state === 'observing' ? countObservations(observationsFile(site.projectDir, name)) : undefined,
      events: [...new Set(events)],
      settingsFile,
      paths: found.map(({ path }) => path),
      script: script && join(folder, script),
      casesFile: join(folder, name + CASES_SUFFIX),
    };
  });
}

/** In the home folder, the project scope is the same folder as the user scope, and must not count twice. */
const isDistinct = ({ scope, site, root }: Layout): boolean => scope !== 'project' || !holdsUserSettings(site, root);

/** The local scope at the top of the main checkout, whose hooks also run in its subfolders and worktrees. */
function inheritedLayouts(site: Site, own: string): Layout[] {
  const top = mainCheckout(site.projectDir);
  return top && top !== own ? [layoutAt(site, 'local', top)] : [];
}

/** The hooks that Hookwright installed for a session at `site`, and those of a plugin that lies there. */
export function installedHooks(site: Site): InstalledHook[] {
  const plugins = site.pluginDirs.filter((root) => root !== site.projectDir);
  const layouts = [
    ...SCOPES.map((scope) => layoutAt(site, scope)),
    ...inheritedLayouts(site, site.projectDir),
    ...plugins.map((root) => layoutAt(site, 'plugin', root)),
  ];
  return layouts.filter(isDistinct).flatMap(hooksIn);
}

/** The scopes that have hooks from Hookwright, for a user who works in `site.projectDir`. */
export function layoutsInUse(site: Site, only?: Scope): Layout[] {
  return [...SCOPES.map((scope) => layoutFor(site, scope)), ...inheritedLayouts(site, projectRoot(site))].filter(
    (layout) => layout.scope === (only ?? layout.scope) && isDistinct(layout) && existsSync(layout.recordsFile),
  );
}

/** Each settings file that a user who works in `site.projectDir` can change, with the handlers of others in it. */
export function otherHandlers(site: Site, only?: Scope): OtherHandlers[] {
  const layouts = [
    ...SCOPES.flatMap((scope) => [layoutFor(site, scope), layoutAt(site, scope)]),
    ...inheritedLayouts(site, projectRoot(site)),
  ].filter((layout) => layout.scope === (only ?? layout.scope) && isDistinct(layout));
  return [...new Map(layouts.map((layout) => [layout.settingsFile, layout])).values()].flatMap((layout) =>
    // A fault in one scope's files must not hide the handlers of another.
    catchUserError(
      () => [otherHandlersIn(layout)],
      () => [],
    ),
  );
}

/** The name of a handler that Hookwright did not install. Only those in `others` have one. */
export function nameOfOther(others: readonly OtherHandlers[], { source, path }: ConfiguredHandler): string | undefined {
  const { live = [] } = others.find(({ layout }) => layout.settingsFile === source.file) ?? {};
  return live.find((entry) => entry.path.every((step, at) => step === path[at]))?.name;
}

/** The one scope that has a hook of this name. Of two local ones, the nearer. `withOthers`: anyone's hook counts. */
export function layoutOfHook(site: Site, name: string, only?: Scope, withOthers: boolean = false): Layout {
  const installed = layoutsInUse(site, only).flatMap((layout) =>
    readRecords(layout).hooks.map((hook) => ({ layout, name: hook.name })),
  );
  const others = otherHandlers(site, only).flatMap(({ layout, live, disabled }) =>
    [...live, ...disabled].map((entry) => ({ layout, name: entry.name })),
  );
  const all = withOthers ? [...installed, ...others] : installed;
  const [first, ...more] = all.filter((hook) => hook.name === name).map(({ layout }) => layout);
  if (first && more.every(({ scope }) => scope === first.scope)) return first;
  if (first) {
    const scopes = [...new Set([first, ...more].map(({ scope }) => scope))].join(' and ');
    throw new UserError(`${name} is installed in the ${scopes} scopes. Choose one with --scope.`);
  }
  if (others.some((hook) => hook.name === name))
    throw new UserError(`Hookwright did not install ${name}. To switch it off, run: hookwright disable ${name}`);
  const names = [...new Set(all.map((hook) => hook.name))];
  const known = names.length > 0 ? ` Installed: ${names.join(', ')}.` : ' `hookwright list` shows the hooks in force.';
  const where = only ? `in the ${only} scope` : 'here';
  const lack = withOthers ? 'There is no hook' : 'Hookwright has installed no hook';
  throw new UserError(`${lack} named ${name} ${where}.${didYouMean(name, names) || known}`);
}

const holdsOnlyOthers = ({ hooks, disabledHandlers }: Records): boolean =>
  hooks.length === 0 && disabledHandlers !== undefined;

/** For `update` without a name: the scope that was asked for, else the only one in use, else the project. */
export function layoutToUpdate(site: Site, scope?: Scope): Layout {
  const layouts = layoutsInUse(site, scope).filter((each) => !holdsOnlyOthers(readRecords(each)));
  const scopes = [...new Set(layouts.map((each) => each.scope))];
  const layout = scopes.length === 1 ? layouts[0] : layouts.find((each) => each.scope === 'project');
  if (layout) return layout;
  if (layouts.length === 0)
    throw new UserError('Hookwright has installed no hook here. `hookwright add` installs one.');
  throw new UserError(`The ${scopes.join(' and ')} scopes have hooks. Choose one with --scope.`);
}

/** Whether `hookwright disable` took out the hook of this case file. False if it is missing for another reason. */
export function isDisabled(file: string, site: Site, configuration: Configuration): boolean {
  if (handlersOfFile(file, configuration).length > 0) return false;
  const layouts = [...layoutsInUse(site), ...site.pluginDirs.map((root) => layoutAt(site, 'plugin', root))];
  const records = layouts
    .filter(({ folder }) => folder === dirname(file))
    .flatMap((layout) => readRecords(layout).hooks);
  const usersOwn = layouts
    .map(readRecords)
    .flatMap(({ hooks, disabledHandlers = [] }) => [
      ...hooks.flatMap(({ userScript, disabled }) => (disabled && userScript) || []),
      ...disabledHandlers.flatMap((entry) => scriptIn(entry) ?? []),
    ]);
  return (
    records.some(({ name, disabled }) => disabled && name === hookNameOf(file)) ||
    usersOwn.some((script) => parse(script).name === hookNameOf(file))
  );
}
