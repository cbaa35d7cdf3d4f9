import { basename, join } from 'node:path';
import { isFile, pathsIn, readRecord } from './files.ts';
import type { Source } from './model.ts';
import { type Listing, listings, MANIFEST, pluginSources } from './plugin.ts';
import { mainCheckout } from './repository.ts';
import type { Site } from './site.ts';
import { isTrusted, TRUST_ADVICE } from './trust.ts';
import { entriesOf, itemsOf, valueAt } from './values.ts';

const turnedOff = (sources: Source[], why: string | false): Source[] =>
  why ? sources.map((source) => ({ ...source, pluginOff: why })) : sources;

function marketplacePlugins(site: Site, enabled: ReadonlyMap<string, unknown>): Source[] {
  const installs = valueAt(readRecord(join(site.configDir, 'plugins/installed_plugins.json')), ['plugins']);
  const marketplaces = readRecord(join(site.configDir, 'plugins/known_marketplaces.json'));
  const catalogues = new Map<string, Listing[]>();
  const here = [undefined, site.projectDir, mainCheckout(site.projectDir)];
  return [...new Set([...entriesOf(installs).map(([id]) => id), ...enabled.keys()])].flatMap((id) => {
    const [name, marketplace = ''] = id.split('@');
    const location = valueAt(marketplaces, [marketplace, 'installLocation']);
    if (typeof location !== 'string') return [];
    catalogues.set(location, catalogues.get(location) ?? listings(location));
    const listing = catalogues.get(location)?.find((entry) => entry.name === name);
    const records = itemsOf(valueAt(installs, [id]));
    const own = records.find((record) => here.includes(valueAt(record, ['projectPath']) as string | undefined));
    if (!own && !enabled.get(id)) return [];
    // A plugin of a marketplace on this disk runs where it lies, not from its cached copy.
    const isLocal = valueAt(marketplaces, [marketplace, 'source', 'source']) === 'directory';
    const root = (isLocal && listing?.root) || (valueAt(own ?? records[0], ['installPath']) ?? listing?.root);
    if (typeof root !== 'string') return [];
    return turnedOff(pluginSources(root, listing), !enabled.get(id) && `"${id}" is not on in enabledPlugins`);
  });
}

function skillFolderPlugins(site: Site, enabled: ReadonlyMap<string, unknown>): Source[] {
  const rootsIn = (folder: string): string[] =>
    pathsIn(join(folder, 'skills')).filter((root) => isFile(join(root, MANIFEST)));
  const own = rootsIn(site.configDir);
  const owners = new Map<string, string>();
  return [...new Set([...own, ...rootsIn(join(site.projectDir, '.claude'))])].flatMap((root) => {
    const manifest = readRecord(join(root, MANIFEST));
    const id = `${valueAt(manifest, ['name']) ?? basename(root)}@skills-dir`;
    const isOn = enabled.get(id) ?? valueAt(manifest, ['defaultEnabled']) ?? true;
    const sources = turnedOff(pluginSources(root), !isOn && `"${id}" is not on in enabledPlugins`);
    if (own.includes(root)) return owners.set(id, root) && sources;
    if (owners.has(id)) return turnedOff(sources, `your plugin ${owners.get(id)} has the same name`);
    return isTrusted(site) ? sources : sources.map((source) => ({ ...source, pluginWaits: TRUST_ADVICE }));
  });
}

/** The plugins that the user has installed, on or off. `settings` are those that load, weakest first. */
export function installedPluginSources(site: Site, settings: readonly Source[]): Source[] {
  const enabled = new Map(settings.flatMap(({ value }) => entriesOf(valueAt(value, ['enabledPlugins']))));
  return [...marketplacePlugins(site, enabled), ...skillFolderPlugins(site, enabled)];
}
