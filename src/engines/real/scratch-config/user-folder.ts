import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import type { Configuration, Source } from '../../../claude/config/model.ts';
import { describeHandler } from '../../../claude/contract/handlers.ts';
import { writeTree } from '../../../support/scratch.ts';
import type { Redirect } from './settings.ts';

const entriesOf = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

function link(from: string, to: string, names: readonly string[]): void {
  mkdirSync(to, { recursive: true });
  for (const name of names) if (!existsSync(join(to, name))) symlinkSync(join(from, name), join(to, name));
}

/**
 * Links into the scratch configuration folder what hooks reach through CLAUDE_CONFIG_DIR, and the plain skills. Nothing
 * that Claude Code writes or signs in with is linked.
 */
export function linkUserFiles({ site, handlers }: Configuration, folder: string): void {
  const commands = handlers.map(({ handler }) => describeHandler(handler)).join('\n');
  const named = [...commands.matchAll(/CLAUDE_CONFIG_DIR\S*?\/(\w[\w.-]*)/g)].map(([, name]) => name);
  const isWanted = (name: string): boolean =>
    name === 'hooks' ||
    name === 'commands' ||
    (named.includes(name) && !/^(plugins|projects|skills|session.*)$/.test(name));
  link(site.configDir, folder, entriesOf(site.configDir).filter(isWanted));
  const skills = join(site.configDir, 'skills');
  const isPlain = (name: string): boolean => !existsSync(join(skills, name, '.claude-plugin'));
  link(skills, join(folder, 'skills'), entriesOf(skills).filter(isPlain));
}

/** Mirrors a plugin with symlinks. Files with http handlers become copies that call the local mock. */
function redirectedPlugin(root: string, sources: readonly Source[], copy: string, redirect: Redirect): string {
  const names = sources.map(({ file }) => relative(root, file));
  writeTree(copy, Object.fromEntries(sources.map(({ value }, at) => [names[at], redirect(value)])));
  for (const name of names) {
    const parts = dirname(name).split(sep);
    for (let depth = 0; depth <= parts.length; depth++) {
      const folder = join(...parts.slice(0, depth));
      link(join(root, folder), join(copy, folder), entriesOf(join(root, folder)));
    }
  }
  return copy;
}

/** The folders of the plugins that are on. Loaded by folder, none is fetched, installed or updated. */
export function pluginFolders(
  { site, sources }: Configuration,
  withHttp: ReadonlySet<Source>,
  scratch: string,
  redirect: Redirect,
): string[] {
  const roots = sources.flatMap(({ pluginRoot, pluginOff, pluginWaits }) =>
    pluginRoot && !pluginOff && !pluginWaits ? [pluginRoot] : [],
  );
  return [...new Set([...site.pluginDirs, ...roots])].map((root, at) => {
    const changed = [...withHttp].filter(
      ({ kind, file, pluginRoot }) => kind === 'plugin' && pluginRoot === root && file.startsWith(root + sep),
    );
    const copy = join(scratch, 'plugins', String(at), basename(root));
    return changed.length > 0 ? redirectedPlugin(root, changed, copy, redirect) : root;
  });
}
