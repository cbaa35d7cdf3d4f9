import { basename, join, resolve } from 'node:path';
import { checkHooks } from './check-hooks.ts';
import { inPlugin, manifestEntries } from './check-plugin.ts';
import { componentSources, isFile, pathsIn, readSource } from './files.ts';
import type { Fault, Source } from './model.ts';
import { withFaults } from './source.ts';
import { unreadSources } from './unread-files.ts';
import { isObject, itemsOf, type JsonObject, valueAt } from './values.ts';

export const MANIFEST = '.claude-plugin/plugin.json';
export const MARKETPLACE = '.claude-plugin/marketplace.json';
export const HOOKS_FILE = 'hooks/hooks.json';

export function isPlugin(folder: string): boolean {
  return isFile(join(folder, MANIFEST)) || (basename(folder) !== '.claude' && isFile(join(folder, HOOKS_FILE)));
}

/** A plugin as a marketplace lists it. */
export interface Listing {
  name: unknown;
  /** Where it lies, if inside the marketplace. */
  root?: string;
  /** The hooks that the listing itself declares. */
  sources(root: string): Source[];
}

export function listings(marketplaceDir: string): Listing[] {
  const [file] = readSource('plugin', join(marketplaceDir, MARKETPLACE));
  const base = valueAt(file?.value, ['metadata', 'pluginRoot']);
  return itemsOf(valueAt(file?.value, ['plugins'])).map((entry, index) => {
    const { name, source, hooks }: JsonObject = isObject(entry) ? entry : {};
    const prefix = typeof base === 'string' && !String(source).startsWith('.') ? base : '.';
    return {
      name,
      root: typeof source === 'string' ? resolve(marketplaceDir, prefix, source) : undefined,
      sources(pluginRoot) {
        if (!file || !isObject(hooks)) return [];
        const { groups, faults } = inPlugin(checkHooks(hooks, ['plugins', index, 'hooks']));
        return [withFaults({ ...file, pluginRoot, groups, faults: [] }, faults)];
      },
    };
  });
}

/** The files that a manifest names, and a fault for each that is absent. */
function namedFiles(root: string, manifest: Source | undefined): { files: string[]; faults: Fault[] } {
  const named = manifestEntries(manifest?.value, 'hooks').flatMap(({ path, value }) =>
    typeof value === 'string' && value.endsWith('.json') ? [{ path, value, file: resolve(root, value) }] : [],
  );
  const advice = "Correct the path: it starts at the plugin's own folder, and stays inside it.";
  const isUsable = ({ file, value }: { file: string; value: string }): boolean =>
    isFile(file) && !value.includes('../');
  const faults = named
    .filter((entry) => !isUsable(entry))
    .map(
      ({ path, value }): Fault => ({
        kind: 'manifest',
        skips: 'entry',
        cause: `the plugin has no ${value}`,
        advice,
        path,
      }),
    );
  return { files: named.filter(isUsable).map(({ file }) => file), faults };
}

/** Every file of a plugin that holds hooks, with its manifest. */
export function pluginSources(root: string, listing?: Listing): Source[] {
  const [manifest] = readSource('plugin', join(root, MANIFEST), root);
  const { files, faults } = namedFiles(root, manifest);
  const listed = listing?.sources(root) ?? [];
  const read = new Set(listed.length > 0 && !manifest ? [] : [join(root, HOOKS_FILE), ...files]);
  const elsewhere = ['hooks.json', '.claude-plugin/hooks.json', '.claude-plugin/hooks/hooks.json']
    .map((name) => join(root, name))
    .concat(pathsIn(join(root, 'hooks')).filter((file) => /^(hook|settings|config)\.json$/.test(basename(file))));
  const sources = [
    ...(manifest ? [withFaults(manifest, faults)] : []),
    ...[...read].flatMap((file) => readSource('plugin', file, root)),
    ...listed,
  ];
  const broken = sources.find((source) => source.faults.some(({ skips }) => skips === 'plugin'));
  const reason = broken && `${basename(broken.file)} stops the plugin's hooks: ${broken.notLoaded?.reason}`;
  return [
    ...sources.map((source) =>
      reason && !source.notLoaded
        ? { ...source, notLoaded: { reason, span: source.locate(['hooks'], 'key') } }
        : source,
    ),
    ...componentSources(root, root),
    // Beside a file that loads, such a file is usually meant for another agent.
    ...(sources.some(({ groups }) => groups.length > 0) ? [] : elsewhere)
      .filter((file) => !read.has(file))
      .flatMap((file) => unreadSources('plugin', [file], HOOKS_FILE, root)),
  ];
}
