import { dirname, resolve } from 'node:path';
import { loadedSettings, type Switch, switchesIn } from './disabling-settings.ts';
import { replacements } from './duplicates.ts';
import type { Configuration, ConfiguredHandler, HandlerState, PermissionRule, PluginModule, Source } from './model.ts';
import { hooksOfModule } from './module-index.ts';
import type { Site } from './site.ts';
import { isFrontmatter } from './source.ts';
import { entriesOf, itemsOf, valueAt } from './values.ts';

function stateOf(source: Source, switches: readonly Switch[]): HandlerState {
  if (source.notLoaded) return { is: 'not-loaded', why: source.notLoaded.reason };
  if (source.pluginOff) return { is: 'disabled', why: source.pluginOff };
  const off = switches.find(({ covers }) => covers(source));
  if (off) return { is: 'disabled', why: `${off.key} is set in ${off.source.file}` };
  if (source.kind === 'agent' && source.pluginRoot)
    return { is: 'not-loaded', why: "Claude Code ignores the hooks of a plugin's agent" };
  if (source.pluginWaits) return { is: 'dormant', why: source.pluginWaits };
  if (isFrontmatter(source)) return { is: 'dormant', why: `it waits until its ${source.kind} is used` };
  return { is: 'active' };
}

function handlersOf(source: Source, switches: readonly Switch[] = []): ConfiguredHandler[] {
  const state = stateOf(source, switches);
  return source.groups.flatMap(({ event, matcher, handlers }) =>
    handlers.map(({ path, handler }) => ({ source, path, event, matcher, handler, state })),
  );
}

function modulesOf(source: Source, switches: readonly Switch[]): PluginModule[] {
  const names = source.kind === 'plugin' ? itemsOf(valueAt(source.value, ['modules'])) : [];
  return names.map((name, index) => {
    const file = resolve(dirname(source.file), String(name));
    const module = { source, path: ['modules', index], file, state: stateOf(source, switches) };
    return { ...module, hooks: hooksOfModule(module) };
  });
}

function rulesOf(source: Source): PermissionRule[] {
  return (['deny', 'ask', 'allow'] as const).flatMap((behaviour) =>
    itemsOf(valueAt(source.value, ['permissions', behaviour])).flatMap((rule, index) =>
      typeof rule === 'string' ? [{ behaviour, rule, source, path: ['permissions', behaviour, index] }] : [],
    ),
  );
}

/** The configuration that a session gets from these sources. Settings come in order of rising precedence. */
export function assemble(site: Site, sources: Source[]): Configuration {
  const settings = loadedSettings(sources);
  const switches = switchesIn(sources);
  // Settings from a parent folder do not load, and their scripts would be looked up in the wrong folder.
  const here = sources.filter(({ faults }) => faults[0]?.kind !== 'subfolder');
  const handlers = here.flatMap((source) => handlersOf(source, switches));
  for (const [replaced, { source, path }] of replacements(handlers))
    replaced.state = { is: 'duplicate', why: `the same handler runs from ${source.file}:${source.locate(path).line}` };
  const variables = settings.flatMap(({ value }) => entriesOf(valueAt(value, ['env'])));
  return {
    site,
    sources,
    handlers,
    modules: sources.flatMap((source) => modulesOf(source, switches)),
    permissionRules: settings.flatMap(rulesOf),
    env: Object.fromEntries(variables.map(([name, value]) => [name, String(value)])),
  };
}
