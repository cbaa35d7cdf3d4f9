import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { isInside } from '../../support/is-inside.ts';
import { UserError } from '../../support/user-error.ts';
import { assemble } from './assemble.ts';
import { componentSources, foldersUpFrom, isFile, isFolder, readRecord, readSource } from './files.ts';
import { LOCAL_SETTINGS, loadConfiguration, PROJECT_SETTINGS } from './load.ts';
import { SERVER_POLICY } from './managed.ts';
import type { Configuration, Source, SourceKind } from './model.ts';
import { HOOKS_FILE, isPlugin, listings, MANIFEST, MARKETPLACE, pluginSources } from './plugin.ts';
import type { Site } from './site.ts';
import { isManifest } from './source.ts';
import { namesAnEvent, unreadProjectFiles } from './unread-files.ts';

const SKIPPED_FOLDERS = new Set(['node_modules', '.git', '.venv', '__pycache__']);

/** Hidden folders such as .cursor and .codex hold the hooks of other agents. */
const isSkipped = (name: string): boolean =>
  SKIPPED_FOLDERS.has(name) || (name.startsWith('.') && !name.startsWith('.claude'));

/** The folder, and those under it. Links are not followed, so there are no loops. */
function foldersUnder(folder: string): string[] {
  const inner = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !isSkipped(entry.name))
    .map(({ name }) => join(folder, name))
    .filter((path) => !path.endsWith(join('.claude', 'worktrees')));
  return [folder, ...inner.sort().flatMap(foldersUnder)];
}

function projectSources(folder: string, site: Site): Source[] {
  const isHome = join(folder, '.claude') === site.configDir;
  return [
    ...readSource(isHome ? 'user' : 'project', join(folder, PROJECT_SETTINGS)),
    ...readSource('local', join(folder, LOCAL_SETTINGS)),
    ...componentSources(join(folder, '.claude')),
    ...unreadProjectFiles(folder),
  ];
}

/** The project that a folder belongs to: the owner of the `.claude` that it lies in, or else the site's. */
function projectOf(folder: string, site: Site): string {
  const claude = foldersUpFrom(folder).find((above) => basename(above) === '.claude');
  return claude && claude !== site.configDir ? dirname(claude) : site.projectDir;
}

/** The projects and plugins whose top is this folder. */
function rootedAt(folder: string, site: Site): Configuration[] {
  const asPlugin = (root: string, sources: Source[]): Configuration =>
    assemble({ ...site, pluginDirs: [root] }, sources);
  const [marketplace] = readSource('plugin', join(folder, MARKETPLACE));
  const listed = marketplace ? listings(folder) : [];
  return [
    assemble({ ...site, projectDir: folder }, isFolder(join(folder, '.claude')) ? projectSources(folder, site) : []),
    ...(marketplace && marketplace.value === undefined ? [asPlugin(folder, [marketplace])] : []),
    ...listed.flatMap((listing) =>
      listing.root ? [asPlugin(listing.root, pluginSources(listing.root, listing))] : [],
    ),
    ...(isPlugin(folder) ? [asPlugin(folder, pluginSources(folder))] : []),
  ];
}

function kindOfFile(file: string, site: Site): SourceKind {
  const name = basename(file);
  if (name.endsWith('.md')) return name !== 'SKILL.md' && file.split(sep).includes('agents') ? 'agent' : 'skill';
  if (name === 'hooks.json' || name === 'plugin.json') return 'plugin';
  if (name === 'managed-settings.json' || name === SERVER_POLICY || basename(dirname(file)) === 'managed-settings.d')
    return 'managed';
  if (dirname(file) === site.configDir) return 'user';
  return name === 'settings.local.json' ? 'local' : 'project';
}

/** A file that belongs to no project or plugin that is known, read by its name. */
function looseFile(file: string, site: Site): Configuration {
  const kind = kindOfFile(file, site);
  const plugin = foldersUpFrom(dirname(file)).find((folder) => isFile(join(folder, MANIFEST)));
  const pluginRoot = kind === 'plugin' ? dirname(file) : file.endsWith('.md') ? plugin : undefined;
  return assemble({ ...site, projectDir: projectOf(dirname(file), site) }, readSource(kind, file, pluginRoot));
}

/** The same configuration, with only some of its files. */
function narrowed(configuration: Configuration, keep: (source: Source) => boolean): Configuration {
  return assemble(configuration.site, configuration.sources.filter(keep));
}

/** Nothing loads a hooks.json outside a plugin's own places, so it is read only in a folder that the user names. */
function looseFilesIn(folder: string, isNamed: boolean): string[] {
  const hooksFile = join(folder, 'hooks.json');
  return [
    join(folder, 'SKILL.md'),
    // A hooks.json that holds an array belongs to some other program.
    ...(isNamed && namesAnEvent(hooksFile) && !Array.isArray(readRecord(hooksFile)) ? [hooksFile] : []),
    ...(/(^|[\\/])(agents|commands)$/.test(folder)
      ? readdirSync(folder).filter((name) => name.endsWith('.md'))
      : []
    ).map((name) => join(folder, name)),
  ].filter(isFile);
}

function discover(path: string, site: Site): Configuration[] {
  const folders = isFolder(path) ? foldersUnder(path) : [];
  // What lies at or under the path may belong to a project or a plugin whose top is above it.
  const above = foldersUpFrom(dirname(path)).filter((folder, index) => index < 4 || isFile(join(folder, MANIFEST)));
  const isWanted = (source: Source): boolean =>
    isInside(path, source.file) || (basename(path) === 'plugin.json' && source.pluginRoot === dirname(dirname(path)));
  const loose = isFolder(path) ? folders.flatMap((folder) => looseFilesIn(folder, folder === path)) : [path];
  return [
    ...folders.flatMap((folder) => rootedAt(folder, site)),
    ...above.flatMap((folder) => rootedAt(folder, site)).map((found) => narrowed(found, isWanted)),
    ...loose.filter((file) => basename(file) !== 'marketplace.json').map((file) => looseFile(file, site)),
  ];
}

/** The configuration of a session, plus the plugin that its project folder is or lies in. */
export function configurationAt(site: Site): Configuration {
  const above = foldersUpFrom(site.projectDir).filter((folder) => isFile(join(folder, MANIFEST)));
  const own = isPlugin(site.projectDir) ? [site.projectDir] : above.slice(0, 1);
  const all = loadConfiguration({ ...site, pluginDirs: [...site.pluginDirs, ...own] });
  return narrowed(all, ({ pluginOff }) => !pluginOff);
}

/** Without the manifests of plugins that have no hooks, whose faults cost no hook anything. */
function withoutHooklessPlugins(configuration: Configuration): Configuration {
  const isHookless = (source: Source): boolean =>
    isManifest(source) &&
    source.pluginRoot !== undefined &&
    !/"hooks"\s*:/i.test(source.text) &&
    !namesAnEvent(source.file) &&
    !isFile(join(source.pluginRoot, HOOKS_FILE)) &&
    configuration.sources.every((other) => other === source || other.pluginRoot !== source.pluginRoot);
  return narrowed(configuration, (source) => !isHookless(source));
}

/** The hook configuration in the named files and under the named folders, each file once. With no path, the site's. */
export function discoverConfigurations(paths: readonly string[], site: Site): Configuration[] {
  if (paths.length === 0) return [withoutHooklessPlugins(configurationAt(site))];
  const missing = paths.find((path) => !existsSync(path));
  if (missing) throw new UserError(`${missing} does not exist. Check the path.`);
  const seen = new Set<string>();
  const isNew = ({ file, pluginRoot }: Source): boolean => {
    const key = file.endsWith('marketplace.json') ? `${file}\0${pluginRoot}` : file;
    return !seen.has(key) && Boolean(seen.add(key));
  };
  return paths
    .flatMap((path) => discover(resolve(path), site))
    .map((found) => narrowed(withoutHooklessPlugins(found), isNew))
    .filter(({ sources }) => sources.length > 0);
}
