// A hook's entries in a settings file: finding them again after a user's edits, and revising them.
import { relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { SettingsEditor } from '../claude/config/edit/settings-editor.ts';
import type { Source, ValuePath } from '../claude/config/model.ts';
import { type CommandHandler, describeHandler, type Handler } from '../claude/contract/handlers.ts';
import { hasWrittenLines, inExecForm, inSafeForm, shellLines } from '../claude/contract/shell-lines.ts';
import { isObject, type JsonObject } from '../support/json.ts';
import type { Layout } from './layout.ts';
import type { HookRecord } from './records.ts';

export const OBSERVE_FLAG = '--observe';

/** One handler, with its event and the other keys of its group, such as `matcher`. */
export interface Entry {
  event: string;
  group: JsonObject;
  handler: JsonObject;
}

/** An entry to put in, take out, or with both sides replace. */
export interface Revision<From extends Entry = Entry> {
  from?: From;
  to?: Entry;
}

const objectsIn = (list: unknown): [number, JsonObject][] =>
  Array.isArray(list) ? [...list.entries()].filter(([, item]) => isObject(item)) : [];

export const bare = ({ event, group, handler }: Entry): Entry => ({ event, group, handler });
export const sameEntry = (one: Entry, other: Entry): boolean => isDeepStrictEqual(bare(one), bare(other));

/** `path` leads to the handler, or to its group when that holds nothing else. */
export function entriesIn({ value }: Source): (Entry & { path: ValuePath })[] {
  const events = isObject(value) && isObject(value.hooks) ? value.hooks : {};
  return Object.entries(events).flatMap(([event, groups]) =>
    objectsIn(groups).flatMap(([at, { hooks, ...group }]) =>
      objectsIn(hooks).map(([index, handler]) => {
        const inGroup = (hooks as unknown[]).length > 1 ? ['hooks', index] : [];
        return { event, group, handler, path: ['hooks', event, at, ...inGroup] };
      }),
    ),
  );
}

function pathTo(settings: SettingsEditor, entry: Entry): ValuePath {
  return entriesIn(settings.source()).findLast((each) => sameEntry(each, entry))?.path ?? ['hooks', entry.event, -1];
}

export function putEntry(
  settings: SettingsEditor,
  { event, group, handler }: Entry,
  position?: readonly number[],
): void {
  settings.insert(['hooks', event], { ...group, hooks: [handler] }, position);
}

/** Gives the position that `putEntry` needs to restore the entry. */
export function takeEntry(settings: SettingsEditor, entry: Entry): number[] {
  return settings.remove(pathTo(settings, entry)).slice(0, 3);
}

export function applyRevisions(settings: SettingsEditor, revisions: readonly Revision[]): void {
  for (const { from, to } of revisions) {
    if (from && to && sameEntry(from, to)) continue;
    // The new entry goes in first, just after the old one, which keeps the place and its containers.
    if (to)
      putEntry(settings, to, from?.event === to.event ? [0, 0, Number(pathTo(settings, from)[2]) + 1] : undefined);
    if (from) takeEntry(settings, from);
  }
}

function commandLine({ handler }: Entry): string {
  return [handler.command, handler.args].flat().join(' ');
}

export function isObserving(entry: Entry): boolean {
  return commandLine(entry)
    .split(/["'\s]+/)
    .includes(OBSERVE_FLAG);
}

/** Whether a handler runs this file of the layout's folder, however a user has quoted or respelled the path. */
export function runsFile(entry: Entry, layout: Layout, file: string): boolean {
  const plain = (text: string): string => text.replace(/["'{}]/g, '').replaceAll('\\', '/');
  const words = ` ${plain(commandLine(entry)).replace(/[;&|()<>]/g, ' ')} `;
  const [fromRoot, fromHome] = [layout.root, layout.site.homeDir].map((base) => relative(base, layout.folder));
  const folders = [layout.scriptDir, layout.folder, `~/${fromHome}`, `$HOME/${fromHome}`];
  if (layout.scope !== 'user') folders.push(`${fromRoot}`, `./${fromRoot}`);
  return folders.some((folder) => words.includes(` ${plain(`${folder}/${file}`).replace(/[;&|()<>]/g, ' ')} `));
}

/** For each of a hook's entries, what it has become among `present`. The closest match is taken first. */
export function findEntries<Found extends Entry>(
  record: HookRecord,
  present: readonly Found[],
  layout: Layout,
  others: readonly HookRecord[],
): (Found | undefined)[] {
  const target = ({ handler }: Entry): string => describeHandler(handler as unknown as Handler);
  const isOurs = (found: Entry, written: Entry): boolean =>
    record.script && written.handler.type === 'command'
      ? runsFile(found, layout, record.script) || commandLine(found) === commandLine(written)
      : found.handler.type === written.handler.type &&
        (found.handler.statusMessage === written.handler.statusMessage ||
          (record.userScript !== undefined &&
            found.event === written.event &&
            commandLine(found) === commandLine(written) &&
            isDeepStrictEqual(found.group, written.group)));
  const isRelabelled = (found: Entry, written: Entry): boolean =>
    written.handler.type !== 'command' &&
    !record.disabled &&
    found.event === written.event &&
    found.handler.statusMessage !== undefined &&
    found.handler.type === written.handler.type &&
    target(found) === target(written) &&
    !others.some(({ name }) => name === found.handler.statusMessage);
  const atSameEvent = (found: Entry, written: Entry): boolean =>
    found.event === written.event && isOurs(found, written);

  const matched: (Found | undefined)[] = record.entries.map(() => undefined);
  for (const fits of [sameEntry, atSameEvent, isOurs, isRelabelled]) {
    for (const [index, written] of record.entries.entries())
      matched[index] ??= present.findLast((found) => !matched.includes(found) && fits(found, written));
  }
  return matched;
}

/** `next`, but for the keys that the user changed. */
function mergeFields(written: JsonObject, found: JsonObject, next: JsonObject): JsonObject {
  const pairs = Object.keys({ ...found, ...next, ...written }).map((key) => {
    const isEdited = !isDeepStrictEqual(found[key], written[key]);
    return [key, (isEdited ? found : next)[key]] as const;
  });
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

/** Fit for other agents: in the safe form, and with lines that run the same. Lines that the user wrote stay. */
export function withShellLines(entry: Entry, isOneLine: boolean = !entry.handler.args): Entry {
  const handler = inExecForm(entry.handler) as unknown as CommandHandler;
  const isOurs = hasWrittenLines(entry.event, handler) || !(handler.bash ?? handler.powershell);
  const lines = isOurs && { bash: undefined, powershell: undefined, ...shellLines(entry.event, handler) };
  const fields = Object.entries(inSafeForm({ ...handler, ...lines }, isOneLine));
  return { ...entry, handler: Object.fromEntries(fields.filter(([, value]) => value !== undefined)) };
}

/** What takes a hook's entries from `written`, now `found`, to `next`. Edits stay, and so does a deletion. */
export function reviseEntries<Found extends Entry>(
  written: readonly Entry[],
  found: readonly (Found | undefined)[],
  next: readonly Entry[],
): Revision<Found>[] {
  const unclaimed = [...next];
  const revisions = written.flatMap((old, index): Revision<Found>[] => {
    const at = unclaimed.findIndex(({ event }) => event === old.event);
    const [successor] = at < 0 ? [] : unclaimed.splice(at, 1);
    const from = found[index];
    if (!from) return [];
    if (!successor) return [{ from }];
    const group = mergeFields(old.group, from.group, successor.group);
    const handler = mergeFields(inExecForm(old.handler), inExecForm(from.handler), inExecForm(successor.handler));
    const isOneLine = !successor.handler.args || Boolean(old.handler.args && !from.handler.args);
    return [{ from, to: withShellLines({ event: from.event, group, handler }, isOneLine) }];
  });
  return [...revisions, ...unclaimed.map((to) => ({ to }))];
}
