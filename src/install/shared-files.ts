// What the hooks of one folder share: the runtime, a package.json, and a plugin's manifest.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parse } from 'jsonc-parser';
import { isFolder } from '../claude/config/files.ts';
import { loadConfiguration } from '../claude/config/load.ts';
import type { HookFile } from '../spec/built-hook.ts';
import { runtimeFor } from '../spec/languages/vendored.ts';
import { packageVersion, readPackageFile } from '../support/package-files.ts';
import { UserError } from '../support/user-error.ts';
import { deliveryOf } from './delivery/index.ts';
import { type Layout, PACKAGE_NAME, PLUGIN_MANIFEST } from './layout.ts';
import type { Draft } from './plan.ts';
import { fingerprint, type HookRecord, isNewer } from './records.ts';
import { type Entry, entriesIn, runsFile } from './settings-entries.ts';

/** The files below one such folder call each other's private functions, so they must come from one release. */
const runtimeFolder = (path: string): string => /^(.*?(\bhookwright|\blib)\/)/.exec(path)?.[1] ?? '';
const namesIn = (folder: string): string[] => (isFolder(folder) ? readdirSync(folder) : []);

/** The scripts in and below the folder that are the user's own, such as a module that an edited hook loads. */
function ownScripts(draft: Draft, below: string = ''): string[] {
  const folder = draft.pathOf(below);
  return (isFolder(folder) ? readdirSync(folder, { withFileTypes: true }) : []).flatMap((item) => {
    const path = below + item.name;
    if (item.isDirectory())
      return /^(\.|(hookwright|local|node_modules)$)/.test(item.name) ? [] : ownScripts(draft, `${path}/`);
    const isRecorded = path in draft.records.runtime || draft.records.hooks.some(({ script }) => script === path);
    return item.isFile() && /\.([cm]?[jt]s|py|sh)$/.test(path) && !isRecorded ? [path] : [];
  });
}

/** What each hook needs of this release's runtime, going by the scripts as they will be. */
function neededFiles(draft: Draft): Map<HookRecord, HookFile[]> {
  const textOf = (path: string): string => draft.read(draft.pathOf(path))?.toString() ?? '';
  const borrowed = ownScripts(draft)
    .map((path) => runtimeFor(basename(path), textOf(path)))
    .filter(
      ([entry]) =>
        entry && Object.keys(draft.records.runtime).some((path) => runtimeFolder(path) === runtimeFolder(entry.path)),
    )
    .flat();
  return new Map(
    draft.records.hooks.map((hook) => {
      const { script, spec, bats } = hook;
      const isScaffold = JSON.stringify(spec?.rules ?? []).includes('"scaffold":');
      const files = script ? runtimeFor(script, textOf(script), isScaffold) : [];
      if (bats) files.push({ path: 'lib/bats.bash', text: readPackageFile('runtime/bash/bats.bash'), role: 'runtime' });
      return [hook, [...files, ...borrowed]];
    }),
  );
}

/**
 * Brings each runtime up to this release as a whole, and never back from a later one. Call it once the scripts are in
 * the draft. Gives the edited files that kept a runtime as it was.
 */
export function keepRuntime(draft: Draft, force: boolean): string[] {
  const { runtime } = draft.records;
  const needed = neededFiles(draft);
  const wanted = new Map([...needed.values()].flat().map((file) => [file.path, file]));
  const onDisk = (path: string): string | undefined => draft.fingerprintOf(draft.pathOf(path));
  return [...new Set([...wanted.keys()].map(runtimeFolder))].flatMap((folder) => {
    const isHere = (path: string): boolean => runtimeFolder(path) === folder;
    const files = [...wanted.values()].filter(({ path }) => isHere(path));
    const later = Object.entries(runtime).find(
      ([path, known]) => isHere(path) && isNewer(known.hookwright, packageVersion()),
    );
    if (later && onDisk(later[0])) {
      const from = `The runtime here is from Hookwright ${later[1].hookwright}, which is newer than this one`;
      const absent = files.find(({ path }) => !onDisk(path));
      if (absent) throw new UserError(`${from}, and lacks ${absent.path}. Upgrade Hookwright. Nothing was changed.`);
      if (!draft.notes.includes(`${from}, so it stays.`)) draft.notes.push(`${from}, so it stays.`);
      return [];
    }
    const isEdited = ({ path, text }: HookFile): boolean =>
      ![undefined, runtime[path]?.fingerprint, fingerprint(text)].includes(onDisk(path));
    const isOutdated = ({ path, text }: HookFile): boolean => runtime[path]?.fingerprint !== fingerprint(text);
    const edited = force ? [] : files.filter((file) => isOutdated(file) && isEdited(file));
    if (edited.length > 0) return edited.map(({ path }) => path);
    for (const file of files) {
      if (force || !isEdited(file)) draft.refresh(file);
      if (isOutdated(file)) runtime[file.path] = { hookwright: packageVersion(), fingerprint: fingerprint(file.text) };
    }
    for (const [hook, own] of needed) {
      const paths = own.map(({ path }) => path).filter(isHere);
      hook.runtime = [...new Set([...hook.runtime.filter((path) => !isHere(path)), ...paths])];
    }
    const unwanted = Object.keys(runtime).filter((path) => isHere(path) && !wanted.has(path));
    discardRuntime(draft, unwanted);
    return [];
  });
}

/** Python's cached bytecode goes with its source. */
function discardRuntime(draft: Draft, paths: readonly string[]): void {
  const { runtime } = draft.records;
  for (const path of paths) {
    draft.discard(draft.pathOf(path), 'runtime', runtime[path]?.fingerprint ?? '');
    delete runtime[path];
    if (!path.endsWith('.py')) continue;
    const cache = join(dirname(draft.pathOf(path)), '__pycache__');
    const isLast = !Object.keys(runtime).some((other) => other.endsWith('.py') && dirname(other) === dirname(path));
    for (const name of namesIn(cache))
      if (isLast || name.startsWith(basename(path, 'py'))) draft.write(join(cache, name), 'runtime', undefined);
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

function loadsAny(draft: Draft, script: string, paths: readonly string[]): boolean {
  const [entry] = runtimeFor(script, draft.read(draft.pathOf(script))?.toString() ?? '');
  return paths.some((path) => path === entry?.path || draft.read(draft.pathOf(script))?.includes(path));
}

/** Whether a registered script that Hookwright does not look after loads the runtime. */
function isRuntimeBorrowed(draft: Draft, runtime: readonly string[]): boolean {
  const entries = remainingEntries(draft);
  return readdirSync(draft.layout.folder)
    .filter((file) => !draft.records.hooks.some(({ script }) => script === file))
    .filter((file) => entries.some((entry) => runsFile(entry, draft.layout, file)))
    .some((file) => loadsAny(draft, file, runtime));
}

/** Deletes the runtime files that no hook needs any more. */
export function pruneRuntime(draft: Draft): void {
  const { hooks, runtime } = draft.records;
  const unused = Object.keys(runtime).filter((path) => !hooks.some((hook) => hook.runtime.includes(path)));
  if (unused.length === 0) return;
  const isLoadedByEdit = hooks.some(({ script }) => script && loadsAny(draft, script, unused));
  if (isLoadedByEdit || isRuntimeBorrowed(draft, Object.keys(runtime))) {
    draft.notes.push('The runtime stays, because a script that is still registered loads it.');
    return;
  }
  discardRuntime(draft, unused);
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

// Node fails every require() in a script while the nearest package.json does not parse. Without a package.json
// of their own, guards would block the very edit that ends a merge conflict in the project's.
const DESCRIPTION = "Keeps the hooks here working while the project's package.json is broken, as in a merge conflict.";

/** The nearest one above the hooks, within their repository or the home. */
function packageAbove({ folder, site }: Layout): string | undefined {
  for (let above = dirname(folder); ; above = dirname(above)) {
    if (existsSync(join(above, PACKAGE_NAME))) return join(above, PACKAGE_NAME);
    if (existsSync(join(above, '.git')) || [site.homeDir, dirname(above)].includes(above)) return undefined;
  }
}

const hasNodeHook = ({ records }: Draft): boolean =>
  records.hooks.some((hook) => hook.script && ['node', 'ts'].includes(hook.language) && deliveryOf(hook).startsProcess);

/** Deletes the package.json that Hookwright wrote, once no Node hook is left. */
export function prunePackageScope(draft: Draft): void {
  const { records } = draft;
  if (!records.package || hasNodeHook(draft)) return;
  draft.discard(draft.pathOf(PACKAGE_NAME), 'manifest', records.package);
  records.package = undefined;
}

/** Gives Node hooks a package.json of their own where they need one. */
export function keepPackageScope(draft: Draft): void {
  const { layout, records } = draft;
  const path = draft.pathOf(PACKAGE_NAME);
  prunePackageScope(draft);
  const above = hasNodeHook(draft) && packageAbove(layout);
  if (!above || ![undefined, records.package].includes(draft.fingerprintOf(path))) return;
  // The same type, so that a user's own .js hooks keep their meaning. This parser gets past conflict markers.
  const type: unknown = parse(draft.read(above)?.toString() ?? '')?.type;
  const text = `${JSON.stringify({ private: true, description: DESCRIPTION, type }, null, 2)}\n`;
  if (draft.fingerprintOf(path) !== fingerprint(text)) draft.write(path, 'manifest', text);
  records.package = fingerprint(text);
}
