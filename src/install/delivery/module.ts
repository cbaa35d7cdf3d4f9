// The delivery of `add --in-process`: a plugin module, which Claude Code runs without starting a process.
// A plugin can have one module, so the hooks of a scope share one. Its index file says when each of them runs.

import { basename, dirname, join, relative, resolve } from 'node:path';
import {
  indexEntries,
  indexText,
  MODULE_INDEX,
  type ModuleEntry,
  readIndex,
} from '../../claude/config/module-index.ts';
import { HOOKS_FILE } from '../../claude/config/plugin.ts';
import { itemsOf, valueAt } from '../../claude/config/values.ts';
import { buildModuleHook } from '../../spec/in-process.ts';
import { UserError } from '../../support/user-error.ts';
import { brokenModule } from '../../validate/rules/config/broken-module.ts';
import { type Layout, PLUGIN_MANIFEST } from '../layout.ts';
import type { Draft } from '../plan.ts';
import { fingerprint, type HookRecord } from '../records.ts';
import type { Advice, Delivery, ScriptChoices } from './delivery.ts';

/** The plugin that holds a scope's module. Claude Code loads one in a `skills` folder with no flag and no install. */
export function modulePlugin({ scope, root, settingsFile }: Layout): string {
  // Of two plugins with one name, only the user's would load.
  return scope === 'plugin' ? root : join(dirname(settingsFile), 'skills', `hookwright-${scope}`);
}

export function indexFile(layout: Layout): string {
  return join(layout.scope === 'plugin' ? layout.folder : join(modulePlugin(layout), 'hooks'), MODULE_INDEX);
}

const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll('\\', '/');

/** The module's folder relative to the hooks' folder: empty, or with a closing slash. */
function moduleFolder(layout: Layout): string {
  return pathFrom(layout.folder, indexFile(layout)).slice(0, -MODULE_INDEX.length);
}

/** The events at which the index on disk runs a hook. */
export function eventsInModule({ script = '' }: HookRecord, layout: Layout): string[] {
  const entries = indexEntries(readIndex(indexFile(layout)));
  return entries.filter((entry) => entry.script === basename(script)).map(({ event }) => event);
}

function entriesOf({ inProcess = [], script = '', disabled }: HookRecord): ModuleEntry[] {
  const entries = disabled ? [] : inProcess;
  return entries.map(({ event, matcher }) => ({ script: basename(script), event, matcher }));
}

/** Names the index in a plugin's own hooks file, or takes it out. */
function syncModuleList(draft: Draft, isWanted: boolean): void {
  const { layout, settings } = draft;
  const folder = dirname(layout.settingsFile);
  const named = itemsOf(valueAt(settings.source().value, ['modules'])).map(String);
  const at = named.findIndex((name) => resolve(folder, name) === indexFile(layout));
  if (at >= 0 && !isWanted) settings.remove(['modules', at]);
  if (at >= 0 || !isWanted) return;
  if (named.length > 0)
    throw new UserError(
      `${layout.settingsFile} already names the module ${named[0]}, and Claude Code loads none when a plugin has two. ` +
        'Nothing was changed. Leave out --in-process, or use another plugin.',
    );
  settings.insert(['modules'], `./${pathFrom(folder, indexFile(layout))}`);
}

/** Outside the plugin scope, the module needs a plugin of its own. Writes or deletes that. */
function syncPlugin(draft: Draft, isWanted: boolean): void {
  const root = modulePlugin(draft.layout);
  const files = {
    [HOOKS_FILE]: { modules: [`./${MODULE_INDEX}`] },
    [PLUGIN_MANIFEST]: { name: basename(root), version: '1.0.0', description: 'Hooks that run inside Claude Code' },
  };
  for (const [name, value] of Object.entries(files)) {
    const [path, text] = [join(root, name), `${JSON.stringify(value, null, 2)}\n`];
    if (!isWanted) draft.discard(path, 'manifest', fingerprint(text));
    else if (!draft.read(path)) draft.write(path, 'manifest', text);
  }
}

function sync(draft: Draft): void {
  const { layout, records } = draft;
  const path = indexFile(layout);
  const hooks = records.hooks.filter(({ inProcess }) => inProcess).sort((a, b) => (a.name < b.name ? -1 : 1));
  const current = draft.read(path)?.toString();
  if (hooks.length === 0 && current === undefined) return;
  const text = hooks.length > 0 ? indexText(hooks.flatMap(entriesOf)) : undefined;
  const isCurrent = text !== undefined && current !== undefined && fingerprint(current) === fingerprint(text);
  if (!isCurrent) draft.write(path, 'settings', text);
  (layout.scope === 'plugin' ? syncModuleList : syncPlugin)(draft, hooks.length > 0);
}

function requiredLanguage({ language = 'node', bats, observe }: ScriptChoices): 'node' {
  const other = bats ? '--bats' : language !== 'node' && `--lang ${language}`;
  if (other) throw new UserError(`A hook that runs inside Claude Code is written in JavaScript. Leave out ${other}.`);
  if (observe)
    throw new UserError('--observe keeps a log, which takes a process. Leave out --in-process until it enforces.');
  return 'node';
}

function advice({ scope, root }: Layout): Advice {
  const watch = [
    '/hooks does not list it; `hookwright list` does. After each upgrade of Claude Code, run `hookwright doctor`: a module that does not load guards nothing.',
  ];
  const reload = ['Needed for a hook that runs inside Claude Code: run /reload-plugins, or start a new session.'];
  if (scope === 'plugin') return { watch };
  if (scope === 'user') return { watch, reload };
  return {
    watch,
    reload: [...reload, `It loads only in a session that starts in ${root}.`],
    trust: [
      'Claude Code loads this module only in a folder that its user has trusted, also under -p. In a fresh clone, as in CI, it guards nothing.',
    ],
    sharing: scope === 'local' ? ['Yours alone, in this folder. They stay out of git.'] : undefined,
  };
}

export const moduleDelivery: Delivery = {
  handlerType: 'module',
  startsProcess: false,
  needsTrial: true,
  lintRule: brokenModule.id,
  requiredLanguage,
  advice,
  sync,
  build(spec, _, layout) {
    const { moduleEntries, ...built } = buildModuleHook(spec, moduleFolder(layout));
    return { ...built, recordKeys: { inProcess: moduleEntries.map(({ script: _, ...entry }) => entry) } };
  },
  describe: (usual) => ({
    ...usual,
    onFailure: usual.onFailure.replace('on stderr', 'in the transcript'),
    cost: 'no process: it runs inside Claude Code (a few milliseconds at most)',
  }),
  registration: (record, layout) => ({
    isLive: eventsInModule(record, layout).length > 0,
    events: record.inProcess?.map(({ event }) => event) ?? [],
  }),
  disable(draft, record) {
    record.disabled = [];
    sync(draft);
  },
  enable(draft, record) {
    record.disabled = undefined;
    sync(draft);
  },
  privateFolders(draft) {
    const plugin = modulePlugin(draft.layout);
    const isInUse = draft.read(indexFile(draft.layout)) || draft.kept.some(({ path }) => path.startsWith(plugin));
    return isInUse ? [plugin] : [];
  },
  sharedFiles: ({ layout, records }) =>
    layout.scope === 'project' && records.hooks.some(({ inProcess }) => inProcess) ? [indexFile(layout)] : [],
};
