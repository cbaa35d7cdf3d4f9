import { UserError } from '../support/user-error.ts';
import { Draft, type Plan } from './draft.ts';
import { bare, type Entry, isObserving, OBSERVE_FLAG, reviseEntries, runsFile, withShellLines } from './entries.ts';
import { keepModule } from './in-process.ts';
import type { Layout } from './layout.ts';
import type { HookRecord } from './records.ts';

export function requireRecord(draft: Draft, name: string): HookRecord {
  const record = draft.record(name);
  if (!record) throw new UserError(`${name} is no longer in ${draft.layout.recordsFile}. Nothing was changed.`);
  return record;
}

/** A hook's entries in the settings, with any that the user wrote for its script. */
function liveEntries(draft: Draft, record: HookRecord): Entry[] {
  const { script } = record;
  const entries = draft.entries();
  const found = draft.find(record, entries);
  return entries.filter((entry) => found.includes(entry) || (script && runsFile(entry, draft.layout, script)));
}

/** Moves a hook's entries, as the user left them, from the settings into its record. */
export function planDisable(layout: Layout, name: string): Plan {
  const draft = new Draft(layout);
  const record = requireRecord(draft, name);
  const live = liveEntries(draft, record);
  if (record.inProcess) {
    record.disabled = [];
    keepModule(draft);
  } else if (live.length > 0) {
    record.disabled = live.toReversed().map((entry) => ({ ...bare(entry), position: draft.take(entry) }));
    record.disabled.reverse();
    // The records are written first, so they must still suit the settings as they were.
    Object.assign(draft.settings.origins, draft.records.origins);
  } else if (!record.disabled) {
    draft.problems.push(
      `No entry of ${name} was found in ${layout.settingsFile}. If you rewrote it there, take it out by hand.`,
    );
  }
  return draft.plan('records');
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
  const revisions = reviseEntries(record.entries, draft.find(record), record.enforcing ?? record.entries);
  draft.revise(revisions.map(({ from, to }) => ({ from, to: to && withoutObserveFlag(to) })));
  draft.revise(liveEntries(draft, record).map((from) => ({ from, to: withoutObserveFlag(from) })));
  record.entries = record.enforcing ?? record.entries;
  record.enforcing = undefined;
}

/** Puts a disabled hook back as it was, or makes one that observes enforce. */
export function planEnable(layout: Layout, name: string): Plan {
  const draft = new Draft(layout);
  const record = requireRecord(draft, name);
  for (const file of record.script ? [record.script, ...record.runtime] : []) {
    if (!draft.read(draft.pathOf(file)))
      throw new UserError(`${draft.pathOf(file)} is missing. Restore it with: hookwright update ${name}`);
  }
  if (liveEntries(draft, record).length > 0) enforce(draft, record);
  else {
    const entries: NonNullable<HookRecord['disabled']> = record.disabled ?? record.entries;
    for (const entry of entries) draft.put(entry, entry.position);
    if (entries.some(isObserving)) draft.notes.push(`${name} observes, as before. Enable it once more to enforce.`);
  }
  record.disabled = undefined;
  if (record.inProcess) keepModule(draft);
  return draft.plan('settings');
}
