// `disable` and `enable` for a handler that Hookwright did not install. Its text waits in the install records.
import { isDeepStrictEqual } from 'node:util';
import { SettingsEditor } from '../claude/config/edit/settings-editor.ts';
import { fingerprint } from '../support/fingerprint.ts';
import { keepGitRules } from './git-rules.ts';
import type { Layout } from './layout.ts';
import { namedEntries } from './other-handlers.ts';
import { Draft, type Plan } from './plan.ts';
import type { DisabledHandler } from './records.ts';
import { bare, type Entry, entriesIn, sameEntry } from './settings-entries.ts';

/** The settings with one character a byte, as the editor holds them. */
const textOf = (settings: Pick<SettingsEditor, 'bytes'>): string => settings.bytes()?.toString('latin1') ?? '';

/** Unlike a fingerprint of the text itself, it changes with the line ends, which shift every offset. */
const checksumOf = (text: string): string => fingerprint(JSON.stringify(text));

/** It knows no origins, so it leaves the user's emptied lists in place. */
const editorOf = ({ scope, settingsFile }: Layout, text: string): SettingsEditor =>
  new SettingsEditor(scope, settingsFile, Buffer.from(text, 'latin1'));

/** Takes a handler out, if it is there, and gives all that is needed to put it back. */
function takeOut(settings: SettingsEditor, wanted: Entry & { name: string }): DisabledHandler[] {
  const source = settings.source();
  const entry = entriesIn(source).find((each) => sameEntry(each, wanted));
  if (!entry) return [];
  const { offset, length } = source.locate(entry.path);
  const before = textOf(settings);
  const position = settings.remove(entry.path);
  const after = textOf(settings);
  let at = 0;
  while (at < after.length && before[at] === after[at]) at += 1;
  const cut = { at, bytes: before.slice(at, at + before.length - after.length), leaving: checksumOf(after) };
  return [{ name: wanted.name, ...bare(entry), position, text: source.text.slice(offset, offset + length), cut }];
}

/** For settings that have changed since: puts the handler's text into its group, or else into its event's list. */
function putBack(settings: SettingsEditor, { event, group, handler, position, text }: DisabledHandler): void {
  const hasOwnGroup = position.length === 3;
  const siblings = entriesIn(settings.source()).filter(
    (each) => each.event === event && isDeepStrictEqual(each.group, group),
  );
  const sibling = siblings.find(({ path }) => path[2] === position[2]) ?? siblings[0];
  if (sibling && !hasOwnGroup) settings.insert([...sibling.path.slice(0, 3), 'hooks'], handler, position, text);
  else settings.insert(['hooks', event], { ...group, hooks: [handler] }, position, hasOwnGroup ? text : undefined);
}

function finish(draft: Draft, settings: SettingsEditor, disabled: DisabledHandler[]): void {
  draft.settings.replace(textOf(settings));
  draft.records.disabledHandlers = disabled.length > 0 ? disabled : undefined;
  keepGitRules(draft);
}

export function planDisableOther(layout: Layout, name: string): Plan {
  const draft = new Draft(layout);
  const live = namedEntries(draft.entries(), draft.records, layout).filter((entry) => entry.name === name);
  if (live.length === 0) return draft.plan('records');
  const settings = editorOf(layout, textOf(draft.settings));
  const earlier = (draft.records.disabledHandlers ?? []).filter((old) => !live.some((each) => sameEntry(each, old)));
  finish(draft, settings, [...earlier, ...live.flatMap((entry) => takeOut(settings, entry))]);
  return draft.plan('records');
}

/** Undoes the cuts, last first, and repeats those of other hooks. So any order of enabling ends in the first bytes. */
export function planEnableOther(layout: Layout, name: string): Plan {
  const draft = new Draft(layout);
  const disabled = [...(draft.records.disabledHandlers ?? [])];
  const isWanted = (each: DisabledHandler): boolean => each.name === name;
  if (!disabled.some(isWanted)) return draft.plan('settings');
  const undone: DisabledHandler[] = [];
  let text = textOf(draft.settings);
  while (disabled.at(-1)?.cut.leaving === checksumOf(text)) {
    const last = disabled.pop() as DisabledHandler;
    text = text.slice(0, last.cut.at) + last.cut.bytes + text.slice(last.cut.at);
    undone.unshift(last);
  }
  const settings = editorOf(layout, text);
  const present = entriesIn(settings.source());
  for (const entry of disabled.filter(isWanted).reverse())
    if (!present.some((each) => sameEntry(each, entry))) putBack(settings, entry);
  const again = undone.flatMap((entry) => (isWanted(entry) ? [] : takeOut(settings, entry)));
  finish(draft, settings, [...disabled.filter((entry) => !isWanted(entry)), ...again]);
  return draft.plan('settings');
}
