// What the hooks of one folder share: the runtime, and a plugin's manifest.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { loadConfiguration } from '../claude/config/load.ts';
import type { HookFile } from '../spec/built-hook.ts';
import { packageVersion } from '../support/package-files.ts';
import type { Draft } from './draft.ts';
import { type Entry, entriesIn, runsFile } from './entries.ts';
import { PLUGIN_MANIFEST } from './layout.ts';
import { fingerprint, type HookRecord, isNewer } from './records.ts';

const runtimeOf = (files: readonly HookFile[]): HookFile[] => files.filter(({ role }) => role === 'runtime');

/** The runtime files that need replacing but hold someone's own text. */
export function editedRuntime(draft: Draft, files: readonly HookFile[]): HookFile[] {
  return runtimeOf(files).filter(({ path, text }) => {
    const known = draft.records.runtime[path];
    if (known && (known.fingerprint === fingerprint(text) || isNewer(known.hookwright, packageVersion()))) return false;
    return ![undefined, known?.fingerprint, fingerprint(text)].includes(draft.fingerprintOf(draft.pathOf(path)));
  });
}

/** Counts the runtime among `files` as needed by an installed hook, until that hook is written anew. */
export function adoptRuntime(hook: HookRecord, files: readonly HookFile[]): void {
  hook.runtime = [...new Set([...hook.runtime, ...runtimeOf(files).map(({ path }) => path)])];
}

/** Brings the runtime up to this release, and never back from a later one. Check `editedRuntime` first. */
export function writeRuntime(draft: Draft, files: readonly HookFile[], restore: boolean): void {
  for (const file of runtimeOf(files)) {
    const { path, text } = file;
    const [known, wanted] = [draft.records.runtime[path], fingerprint(text)];
    const current = draft.fingerprintOf(draft.pathOf(path));
    if (current && known && isNewer(known.hookwright, packageVersion())) {
      const note = `The runtime here is from Hookwright ${known.hookwright}, which is newer than this one, so it stays.`;
      if (!draft.notes.includes(note)) draft.notes.push(note);
    } else if (known?.fingerprint !== wanted) {
      draft.refresh(file);
      // This release's version of the file may load others that the earlier one did not.
      for (const hook of draft.records.hooks) if (known && hook.runtime.includes(path)) adoptRuntime(hook, files);
      draft.records.runtime[path] = { hookwright: packageVersion(), fingerprint: wanted };
    } else if (!current || current === wanted || restore) {
      draft.refresh(file);
    }
  }
}

/** The entries that would remain, in these settings and in the others that apply. */
function remainingEntries(draft: Draft): Entry[] {
  const others = loadConfiguration(draft.layout.site).sources.filter(({ file }) => file !== draft.layout.settingsFile);
  return [...draft.entries(), ...others.flatMap(entriesIn)];
}

export function isStillRun(draft: Draft, file: string): boolean {
  return remainingEntries(draft).some((entry) => runsFile(entry, draft.layout, file));
}

/** Whether a registered script that Hookwright does not look after loads the runtime. */
function isRuntimeBorrowed(draft: Draft, runtime: readonly string[]): boolean {
  const entries = remainingEntries(draft);
  return readdirSync(draft.layout.folder)
    .filter((file) => !draft.records.hooks.some(({ script }) => script === file))
    .filter((file) => entries.some((entry) => runsFile(entry, draft.layout, file)))
    .some((file) => runtime.some((path) => draft.read(draft.pathOf(file))?.includes(path)));
}

/** Deletes the runtime files that no hook needs any more. */
export function pruneRuntime(draft: Draft): void {
  const { hooks, runtime } = draft.records;
  const unused = Object.entries(runtime).filter(([path]) => !hooks.some((hook) => hook.runtime.includes(path)));
  if (unused.length === 0) return;
  const isLoadedByEdit = hooks.some(
    ({ script }) => script && unused.some(([path]) => draft.read(draft.pathOf(script))?.includes(path)),
  );
  if (isLoadedByEdit || isRuntimeBorrowed(draft, Object.keys(runtime))) {
    draft.notes.push('The runtime stays, because a script that is still registered loads it.');
    return;
  }
  for (const [path, known] of unused) {
    draft.discard(draft.pathOf(path), 'runtime', known.fingerprint);
    delete runtime[path];
  }
}

/** Takes away the manifest that Hookwright wrote, once no hook is left. */
export function pruneManifest(draft: Draft): void {
  const { hooks, manifest } = draft.records;
  if (manifest && hooks.length === 0) draft.discard(join(draft.layout.root, PLUGIN_MANIFEST), 'manifest', manifest);
}

/** Gives a plugin a manifest if it has none. */
export function keepManifest(draft: Draft): void {
  const { layout, records } = draft;
  if (layout.scope !== 'plugin') return;
  const path = join(layout.root, PLUGIN_MANIFEST);
  const words = basename(layout.root)
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .match(/[a-z0-9]+/g);
  const manifest = { name: words?.join('-') ?? 'hooks', version: '0.1.0', description: 'Hooks for Claude Code' };
  const text = `${JSON.stringify(manifest, null, 2)}\n`;
  if (draft.read(path)) return;
  draft.write(path, 'manifest', text);
  records.manifest = fingerprint(text);
}
