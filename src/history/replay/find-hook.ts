import { join, parse, resolve } from 'node:path';
import { namedFiles } from '../../analysis/handler-scripts.ts';
import { findCaseFiles, hookNameOf } from '../../cases/find-cases.ts';
import { handlersOfFile } from '../../cases/select-case-files.ts';
import { loadConfiguration } from '../../claude/config/load.ts';
import type { Configuration, ConfiguredHandler } from '../../claude/config/model.ts';
import type { Site } from '../../claude/config/site.ts';
import { deliveryOf } from '../../install/delivery/index.ts';
import { layoutsInUse } from '../../install/installed.ts';
import type { Layout } from '../../install/layout.ts';
import { type HookRecord, readRecords } from '../../install/records.ts';
import { RECIPES } from '../../recipes/index.ts';
import { resolveRecipe } from '../../recipes/resolve.ts';
import { readRepository } from '../../repository/read-repository.ts';
import { buildHook } from '../../spec/build-hook.ts';
import { didYouMean } from '../../support/closest.ts';
import { writeTree } from '../../support/scratch.ts';
import { UserError } from '../../support/user-error.ts';

export interface FoundHook {
  handlers: ConfiguredHandler[];
  origin: 'configured' | 'disabled' | 'recipe';
}

/** The handlers of the hook with this name, or of the script with this name or path. */
function configured(name: string, configuration: Configuration): ConfiguredHandler[] {
  const withCases = findCaseFiles(configuration).filter((file) => hookNameOf(file) === name);
  const handlers = withCases.flatMap((file) => handlersOfFile(file, configuration));
  if (handlers.length > 0) return [...new Set(handlers)];
  const isMeant = (file: string): boolean =>
    [parse(file).name, parse(file).base].includes(name) || file === resolve(name);
  return configuration.handlers.filter((each) => namedFiles(each, configuration.site).some(isMeant));
}

/** Entries that are in no settings file, read as if they were. */
function unregistered(entries: readonly { event: string; group: unknown }[], scratch: string): ConfiguredHandler[] {
  const hooks: Record<string, unknown[]> = {};
  for (const { event, group } of entries) hooks[event] = [...(hooks[event] ?? []), group];
  writeTree(scratch, { '.claude/settings.json': { hooks } });
  const homeDir = join(scratch, 'home');
  return loadConfiguration({
    projectDir: scratch,
    homeDir,
    configDir: homeDir,
    pluginDirs: [],
    env: {},
  }).handlers.filter(({ source }) => source.file.startsWith(scratch));
}

function fromRecipe(recipe: string, options: Record<string, string[]>, site: Site, scratch: string): FoundHook {
  const { spec } = resolveRecipe(recipe, options, readRepository(site.projectDir));
  if (spec.purpose === 'track' || recipe === 'run-command') {
    throw new UserError(
      `${recipe} decides nothing, and would do its work once for each past call. Use \`hookwright test\`.`,
    );
  }
  const scriptDir = join(scratch, 'hooks');
  const { files, registrations } = buildHook(spec, { language: 'node', scriptDir });
  writeTree(scriptDir, Object.fromEntries(files.map(({ path, text }) => [path, text])));
  return { handlers: unregistered(registrations, scratch), origin: 'recipe' };
}

function fromRecord({ disabled, entries }: HookRecord, { scope, root }: Layout, scratch: string): FoundHook {
  const groups = (disabled ?? entries).map(({ event, group, handler }) => ({
    event,
    group: { ...group, hooks: [handler] },
  }));
  const pluginRoot = scope === 'plugin' ? root : undefined;
  const handlers = unregistered(groups, scratch).map((each) => ({ ...each, source: { ...each.source, pluginRoot } }));
  return { handlers, origin: 'disabled' };
}

/** The hook that a name stands for: a configured one, a disabled one, or a recipe, which is built in `scratch`. */
export function findHook(
  name: string,
  options: Record<string, string[]>,
  configuration: Configuration,
  scratch: string,
): FoundHook {
  const { site } = configuration;
  const installed = layoutsInUse(site).flatMap((layout) =>
    readRecords(layout).hooks.map((record) => ({ layout, record })),
  );
  const own = installed.find(({ record }) => record.name === name);
  const recipe = own ? own.record.recipe : RECIPES.find((each) => each.name === name)?.name;
  const handlers = configured(name, configuration);
  if (Object.keys(options).length > 0 && (recipe || own || handlers.length > 0)) {
    if (!recipe) throw new UserError(`--set is for a recipe, and ${name} was not made from one. Leave it out.`);
    return fromRecipe(recipe, { ...own?.record.options, ...options }, site, scratch);
  }
  if (handlers.length > 0) return { handlers, origin: 'configured' };
  if (own && !deliveryOf(own.record).startsProcess)
    throw new UserError(`${name} is not in its module, so it cannot be replayed. Run: hookwright enable ${name}`);
  if (own) return fromRecord(own.record, own.layout, scratch);
  if (recipe) return fromRecipe(recipe, {}, site, scratch);
  const names = [...installed.map(({ record }) => record.name), ...RECIPES.map((each) => each.name)];
  const hint = didYouMean(name, names) || ' `hookwright list` shows the hooks, and `hookwright recipes` the recipes.';
  throw new UserError(`No hook, registered script or recipe is named ${name}.${hint}`);
}
