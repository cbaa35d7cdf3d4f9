// Where hooks from `add --in-process` lie, and the plugin that makes Claude Code load them. A plugin can have one
// module, so the hooks of a scope share one.
import { basename, dirname, join, relative, resolve } from 'node:path';
import { indexEntries, indexText, MODULE_INDEX, type ModuleEntry, readIndex } from '../claude/config/module-index.ts';
import { HOOKS_FILE } from '../claude/config/plugin.ts';
import { itemsOf, valueAt } from '../claude/config/values.ts';
import { UserError } from '../support/user-error.ts';
import type { Draft } from './draft.ts';
import { type Layout, PLUGIN_MANIFEST } from './layout.ts';
import { fingerprint, type HookRecord } from './records.ts';

/** The plugin that holds a scope's module. Claude Code loads one in a `skills` folder with no flag and no install. */
export function modulePlugin({ scope, root, settingsFile }: Layout): string {
  // Of two plugins with one name, only the user's would load.
  return scope === 'plugin' ? root : join(dirname(settingsFile), 'skills', `hookwright-${scope}`);
}

export function indexFile(layout: Layout): string {
  return join(layout.scope === 'plugin' ? layout.folder : join(modulePlugin(layout), 'hooks'), MODULE_INDEX);
}

const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll('\\', '/');

/** The module's folder as records spell it: empty, or with a closing slash. */
export function moduleFolder(layout: Layout): string {
  return pathFrom(layout.folder, indexFile(layout)).slice(0, -MODULE_INDEX.length);
}

/** The events at which the module on disk fires a hook. */
export function eventsInModule({ script = '' }: HookRecord, layout: Layout): string[] {
  const entries = indexEntries(readIndex(indexFile(layout)));
  return entries.filter((entry) => entry.script === basename(script)).map(({ event }) => event);
}

function entriesOf({ inProcess = [], script = '', disabled }: HookRecord): ModuleEntry[] {
  const entries = disabled ? [] : inProcess;
  return entries.map(({ event, matcher }) => ({ script: basename(script), event, matcher }));
}

/** Names the index in a plugin's own hooks file, or takes it out. */
function keepListed(draft: Draft, isWanted: boolean): void {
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

/** Makes the plugin around the module of any other scope, or takes it away. */
function keepPlugin(draft: Draft, isWanted: boolean): void {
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

/** Makes the scope's module follow from its records. Call it once the scripts are in the draft. */
export function keepModule(draft: Draft): void {
  const { layout, records } = draft;
  const path = indexFile(layout);
  const hooks = records.hooks.filter(({ inProcess }) => inProcess).sort((a, b) => (a.name < b.name ? -1 : 1));
  const current = draft.read(path)?.toString();
  if (hooks.length === 0 && current === undefined) return;
  const text = hooks.length > 0 ? indexText(hooks.flatMap(entriesOf)) : undefined;
  const isCurrent = text !== undefined && current !== undefined && fingerprint(current) === fingerprint(text);
  if (!isCurrent) draft.write(path, 'settings', text);
  (layout.scope === 'plugin' ? keepListed : keepPlugin)(draft, hooks.length > 0);
}
