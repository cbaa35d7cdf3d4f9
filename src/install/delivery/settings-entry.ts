// The usual delivery: entries in the scope's settings file, which start the hook's script as a process.
import { signOf } from '../../claude/config/other-agents.ts';
import { buildHook } from '../../spec/build-hook.ts';
import type { Layout } from '../layout.ts';
import type { Draft } from '../plan.ts';
import type { HookRecord } from '../records.ts';
import {
  bare,
  type Entry,
  isObserving,
  OBSERVE_FLAG,
  reviseEntries,
  runsFile,
  withShellLines,
} from '../settings-entries.ts';
import type { Delivery } from './delivery.ts';

/** A hook's entries in the settings, with any that the user wrote for its script. */
function liveEntries(draft: Draft, record: HookRecord): Entry[] {
  const { script } = record;
  const entries = draft.entries();
  const found = draft.find(record, entries);
  return entries.filter((entry) => found.includes(entry) || (script && runsFile(entry, draft.layout, script)));
}

/** Moves a hook's entries, as the user left them, from the settings into its record. */
function disable(draft: Draft, record: HookRecord): void {
  const live = liveEntries(draft, record);
  if (live.length > 0) {
    record.disabled = live.toReversed().map((entry) => ({ ...bare(entry), position: draft.take(entry) }));
    record.disabled.reverse();
    // The records are written before the settings, so they must also be valid for the unchanged settings.
    Object.assign(draft.settings.origins, draft.records.origins);
  } else if (!record.disabled) {
    draft.problems.push(
      `No entry of ${record.name} was found in ${draft.layout.settingsFile}. If you rewrote it there, take it out by hand.`,
    );
  }
}

/** The flag goes even from arguments that the user has edited. */
function withoutObserveFlag(entry: Entry): Entry {
  const { command, args } = entry.handler;
  const handler = Array.isArray(args)
    ? { ...entry.handler, args: args.filter((argument) => argument !== OBSERVE_FLAG) }
    : { ...entry.handler, command: String(command).replace(/\s+(["']?)--observe\1(?![\w-])/g, '') };
  return isObserving(entry) ? withShellLines({ ...entry, handler }) : entry;
}

function enforce(draft: Draft, record: HookRecord): void {
  if (record.userScript) return;
  const revisions = reviseEntries(record.entries, draft.find(record), record.enforcing ?? record.entries);
  draft.revise(revisions.map(({ from, to }) => ({ from, to: to && withoutObserveFlag(to) })));
  draft.revise(liveEntries(draft, record).map((from) => ({ from, to: withoutObserveFlag(from) })));
  record.entries = record.enforcing ?? record.entries;
  record.enforcing = undefined;
}

function enable(draft: Draft, record: HookRecord): void {
  if (liveEntries(draft, record).length > 0) enforce(draft, record);
  else {
    const entries: NonNullable<HookRecord['disabled']> = record.disabled ?? record.entries;
    for (const entry of entries) draft.put(entry, entry.position);
    if (entries.some(isObserving))
      draft.notes.push(`${record.name} observes, as before. Enable it once more to enforce.`);
  }
  record.disabled = undefined;
}

/** Cursor loads the settings of every scope but a plugin's, and starts `command` without its `args`. */
const isReadByCursor = ({ scope, site }: Layout): boolean =>
  scope !== 'plugin' && Boolean(signOf('Cursor', scope === 'user' ? { ...site, projectDir: site.homeDir } : site));

export const settingsDelivery: Delivery = {
  handlerType: 'command',
  startsProcess: true,
  needsTrial: false,
  build: (spec, choices, layout) =>
    buildHook(spec, { ...choices, scriptDir: layout.scriptDir, isOneLine: isReadByCursor(layout) }),
  registration: (record, _, found) => ({
    isLive: found.length > 0,
    events: (found.length > 0 ? found : record.entries).map(({ event }) => event),
  }),
  disable,
  enable,
};
