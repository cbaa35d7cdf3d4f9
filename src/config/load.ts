import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isEventName } from '../contract/events.ts';
import { HANDLERS, type HandlerGroup } from '../contract/handlers.ts';
import { readText } from '../support/read-text.ts';
import type { Configuration, ConfiguredHandler, PermissionRule, Source, SourceKind } from './model.ts';
import type { Site } from './site.ts';
import { parseSource } from './source.ts';

interface Settings {
  hooks?: Record<string, HandlerGroup[]>;
  permissions?: Record<string, string[]>;
  env?: Record<string, string>;
}

const list = <T>(items: T[] | undefined): T[] => (Array.isArray(items) ? items : []);
const settingsOf = (source: Source): Settings => (source.value ?? {}) as Settings;

function read(kind: SourceKind, file: string, pluginRoot?: string): Source[] {
  return existsSync(file) ? [parseSource(kind, file, readText(file), pluginRoot)] : [];
}

function handlersOf(source: Source): ConfiguredHandler[] {
  return Object.entries(settingsOf(source).hooks ?? {}).flatMap(([event, groups]) =>
    list(groups).flatMap((group, at) =>
      list(group?.hooks).flatMap((handler, index): ConfiguredHandler[] => {
        if (!isEventName(event) || !Object.hasOwn(HANDLERS, handler?.type)) return [];
        const path = ['hooks', event, at, 'hooks', index];
        return [{ source, path, event, matcher: group.matcher, handler, state: { is: 'active' } }];
      }),
    ),
  );
}

function rulesOf(source: Source): PermissionRule[] {
  return (['deny', 'ask', 'allow'] as const).flatMap((behaviour) =>
    list(settingsOf(source).permissions?.[behaviour]).map((rule, index) => ({
      behaviour,
      rule,
      source,
      path: ['permissions', behaviour, index],
    })),
  );
}

/** All that a session at `site` would read. Executes nothing. */
export function loadConfiguration(site: Site): Configuration {
  const sources = [
    ...read('user', join(site.configDir, 'settings.json')),
    ...read('project', join(site.projectDir, '.claude/settings.json')),
    ...read('local', join(site.projectDir, '.claude/settings.local.json')),
    ...site.pluginDirs.flatMap((root) => read('plugin', join(root, 'hooks/hooks.json'), root)),
  ];
  return {
    site,
    sources,
    handlers: sources.flatMap(handlersOf),
    permissionRules: sources.flatMap(rulesOf),
    env: Object.assign({}, ...sources.map((source) => settingsOf(source).env)),
  };
}
