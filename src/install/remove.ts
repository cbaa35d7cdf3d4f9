import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DATA_FOLDER } from '../../runtime/node/data-files.ts';
import { removeFromCodex } from './agents/codex.ts';
import { syncDeliveries } from './delivery/index.ts';
import { keepGitRules } from './git-rules.ts';
import type { Layout } from './layout.ts';
import { isCaseFile } from './merge-cases.ts';
import { Draft, type Plan } from './plan.ts';
import type { HookRecord } from './records.ts';
import { isStillRun, pruneManifest, prunePackageScope, pruneRuntime } from './shared-files.ts';

/** Deletes those of a hook's files that `next` does not have, unless they are edited or still registered. */
export function discardFiles(draft: Draft, old: HookRecord, next?: HookRecord): void {
  for (const [file, written] of Object.entries(old.files)) {
    if (next && file in next.files) continue;
    if (file === old.script && isStillRun(draft, file))
      draft.notes.push(`${file} stays, because an entry that Hookwright did not write still runs it.`);
    else draft.discard(draft.pathOf(file), file === old.script ? 'script' : 'cases', written);
  }
}

/** Takes out what `add` put in. The shared files go with the last hook, and edited ones only with `force`. */
export function planRemove(layout: Layout, name: string, force: boolean = false): Plan {
  const draft = new Draft(layout);
  const record = draft.requireRecord(name);
  const found = draft.find(record);
  for (const entry of found) if (entry) draft.take(entry);
  if (found.includes(undefined) && !record.disabled)
    draft.notes.push(`An entry of ${name} was no longer in the settings. If you rewrote it, take it out by hand.`);

  if (record.userScript) draft.notes.push(`Your script ${basename(record.userScript)} stays.`);

  removeFromCodex(draft, record);
  draft.setRecord(name);
  if (force)
    for (const file of Object.keys(record.files)) record.files[file] = draft.fingerprintOf(draft.pathOf(file)) ?? '';
  syncDeliveries(draft);
  discardFiles(draft, record);
  if (draft.kept.some(isCaseFile))
    draft.notes.push('`hookwright test` fails on cases without a hook. Move or delete the case file that stays.');
  pruneRuntime(draft);
  pruneManifest(draft);
  prunePackageScope(draft);
  keepGitRules(draft);

  const data = join(layout.site.projectDir, DATA_FOLDER);
  if (existsSync(data) && readdirSync(data).some((file) => file.split('.')[0] === name))
    draft.notes.push(`What it logged stays in ${DATA_FOLDER}.`);
  return draft.plan('settings');
}
