import { lstatSync, readdirSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { filesOfModule, namedFiles, scriptText } from '../analysis/handler-scripts.ts';
import type { ConfiguredHandler } from '../claude/config/model.ts';
import type { Site } from '../claude/config/site.ts';
import { describeHandler } from '../claude/contract/handlers.ts';
import { isInside } from '../support/is-inside.ts';
import { MEGABYTE } from '../support/read-text.ts';
import { UserError } from '../support/user-error.ts';
import { CASES_SUFFIX } from './case-schema.ts';
import { filesUnder, PACKAGE_FOLDERS, statOf } from './paths.ts';

/** What a scratch project needs from the real one, as real paths. */
export interface NeededFiles {
  copies: string[];
  /** Folders of installed packages, which the cases share, and linked scripts, which only work where they lie. */
  links: string[];
  /** Whether the hook asks git for the top of the project, which is a repository. */
  repository: boolean;
}

const MAX_FILES = 2_000;
const MAX_BYTES = 100 * MEGABYTE;
/** Never copied, since they would bring other hooks, servers or secrets into the scratch project. */
const NEVER_COPIED = /^(settings(\.local)?\.json|hooks\.json|plugin\.json|\.mcp\.json|\.credentials\.json|\.env.*)$/;
/** Runners that use the project's Python environment without changing it. A plain `uv run` would install into it. */
const PYTHON_RUNNER = /^(uv run .*--no-sync|(poetry|pdm) (.* )?run) /;
const ASKS_FOR_TOP = /rev-parse\W+--show-toplevel/;
/** A command that starts the script directly or with plain `node`, not through a package such as tsx. */
const STARTS_NODE = /^(node )?["$./]/;
const JAVASCRIPT = /\.[cm]?[jt]s$/;

/** A generated hook needs no project file but those that it imports: other paths in it are the ones that it guards. */
const isGenerated = (text: string): boolean => /hookwright/i.test(text);

const isPackage = (name: string): boolean => !name.startsWith('.') && !isBuiltin(name);
const isOwnFile = (name: string): boolean => name.startsWith('.') && !name.includes('hookwright/');
const importsOf = (text: string): string[] =>
  [...text.matchAll(/\b(?:from|import|require)\s*\(?\s*["']([^"']+)/g)].map(([, name = '']) => name);

/** Whether a script loads a package, or may through a computed name or another program. Copying them takes time. */
function mayUsePackages(text: string): boolean {
  const isIndirect = /node_modules|child_process|createRequire|require\.resolve|\b(?:import|require)\(\s*[^"'\s]/.test(
    text,
  );
  return isIndirect || importsOf(text).some(isPackage);
}

function withinLimits(folder: string): string[] | undefined {
  const files: string[] = [];
  let bytes = 0;
  for (const file of filesUnder(folder)) {
    bytes += statOf(file)?.size ?? 0;
    if (files.push(file) > MAX_FILES || bytes > MAX_BYTES) return undefined;
  }
  return files;
}

/** The files in the script's folder. If that is a project root or too large, only those with the script's extension. */
function neighbours(script: string, tops: readonly string[]): string[] {
  const folder = dirname(script);
  const hooks = tops.map((top) => join(top, 'hooks')).find((each) => isInside(each, script));
  return (
    (tops.includes(folder) ? undefined : withinLimits(hooks ?? folder)) ??
    readdirSync(folder)
      .filter((name) => extname(name) === extname(script) && extname(name) !== '')
      .map((name) => join(folder, name))
      .filter((file) => statOf(file)?.isFile())
  );
}

/** Joins path parts in code, as in `root / "config" / "rules.json"` or `join(root, 'rules.json')`, into one path. */
const withPathsJoined = (text: string): string =>
  text.replace(/["']\s*[,/]\s*["']|\/\s*["']|,\s*["'](?<=\b(?:join|resolve|Path)\(.{0,80})/g, '/');

/** Files that a hand-written script mentions, as in `../lib/common.sh` or `$CLAUDE_PROJECT_DIR/policy.json`. */
function mentioned(script: string, root: string): string[] {
  const whole = /\.(md|json|ya?ml|txt)$/.test(script) ? '' : scriptText(script);
  const text = isGenerated(whole) ? importsOf(whole).filter(isOwnFile).join(' ') : whole;
  const imports = script.endsWith('.py') ? (text.match(/(?<=^[ \t]*(?:from|import) )\w[\w.]*/gm) ?? []) : [];
  const words = new Set([
    ...(`${text} ${withPathsJoined(text)}`.match(/[\w.@/-]+/g) ?? []).filter((word) => /[./]/.test(word)),
    ...imports.flatMap(filesOfModule).map((path) => `./${path}`),
  ]);
  return [...words].flatMap((word) => {
    const paths = [word, word.slice(word.indexOf('/') + 1)];
    const bases = [dirname(script), join(root, '.claude'), ...(word.includes('/') ? [root] : [])];
    const endings =
      JAVASCRIPT.test(script) && word.startsWith('.') ? ['', '.js', '.cjs', '.ts', '/index.js', '/index.ts'] : [''];
    return bases
      .flatMap((base) => paths.flatMap((path) => endings.map((ending) => join(base, path + ending))))
      .filter((path) => isInside(root, path) && !path.includes(`${sep}.git${sep}`) && statOf(path)?.isFile());
  });
}

function packageFolderOf(path: string, root: string): string | undefined {
  const parts = path.slice(root.length).split(sep);
  const at = parts.findIndex((part) => PACKAGE_FOLDERS.includes(part));
  return at < 0 ? undefined : join(root, ...parts.slice(0, at + 1));
}

function listed(entry: string, root: string): string[] {
  const path = resolve(root, entry);
  if (!statOf(path) || !isInside(root, path))
    throw new UserError(`copy: ${entry} is not in ${root}. Correct the path.`);
  const files = statOf(path)?.isFile() || packageFolderOf(path, root) ? [path] : withinLimits(path);
  if (files) return files;
  throw new UserError(`copy: ${entry} holds over ${MAX_FILES} files or ${MAX_BYTES / MEGABYTE} MB. Name less of it.`);
}

function ancestors(path: string, root: string): string[] {
  return path === root ? [] : [dirname(path), ...ancestors(dirname(path), root)];
}

export function neededFiles(handlers: readonly ConfiguredHandler[], site: Site, copy: readonly string[]): NeededFiles {
  const copies = new Set<string>();
  const links = new Set<string>();
  const plugins = handlers.flatMap(({ source }) => source.pluginRoot ?? []);
  const roots = [...plugins, site.projectDir, site.configDir, site.homeDir];
  const tops = [...roots, join(site.projectDir, '.claude')];
  const keep = (file: string, root: string): boolean => {
    const packages = packageFolderOf(file, root);
    if (packages) links.add(packages);
    else if (!copies.has(file)) return Boolean(copies.add(file));
    return false;
  };
  const isWanted = (file: string): boolean => !NEVER_COPIED.test(basename(file)) && !file.endsWith(CASES_SUFFIX);
  const followed = new Set<string>();
  const follow = (file: string, root: string): void => {
    if (!isGenerated(scriptText(file))) followed.add(file);
    for (const each of mentioned(file, root).filter(isWanted)) {
      if (copies.size < MAX_FILES && keep(each, root)) follow(each, root);
    }
  };

  const scripts = handlers.flatMap((each) => namedFiles(each, site)).filter(isWanted);
  for (const script of new Set(scripts)) {
    const root = roots.find((each) => isInside(each, script));
    if (!root) continue;
    if (lstatSync(script).isSymbolicLink() && !packageFolderOf(script, root)) links.add(script);
    if (!keep(script, root) && !copies.has(script)) continue;
    follow(script, root);
    for (const file of neighbours(script, tops).filter(isWanted)) keep(file, root);
    const text = scriptText(script);
    const needsOnlyRuntime =
      /hookwright\//.test(text) && !importsOf(text).some((name) => isOwnFile(name) || isPackage(name));
    if (!JAVASCRIPT.test(script) || needsOnlyRuntime || root === site.homeDir) continue;
    const loaded = [script, ...followed].some((file) => mayUsePackages(scriptText(file)));
    const usesPackages = loaded || handlers.some(({ handler }) => !STARTS_NODE.test(describeHandler(handler)));
    // The nearest package.json decides whether a .js file is a module.
    const modules = [script, ...followed].filter((file) => JAVASCRIPT.test(file) && isInside(root, file));
    for (const folder of new Set(modules.flatMap((file) => ancestors(file, root)))) {
      for (const name of ['package.json', ...(usesPackages ? ['node_modules'] : [])])
        if (statOf(join(folder, name))) keep(join(folder, name), root);
    }
  }
  if (handlers.some(({ handler }) => PYTHON_RUNNER.test(describeHandler(handler)))) {
    for (const path of ['pyproject.toml', '.venv'].map((name) => join(site.projectDir, name)))
      if (statOf(path)) keep(path, site.projectDir);
  }
  const top = plugins[0] ?? site.projectDir;
  for (const file of copy.flatMap((entry) => listed(entry, top))) keep(file, top);
  const code = [...handlers.map(({ handler }) => describeHandler(handler)), ...[...followed].map(scriptText)];
  const repository = code.some((text) => ASKS_FOR_TOP.test(text)) && Boolean(statOf(join(site.projectDir, '.git')));
  return { copies: [...copies].filter((file) => !links.has(file)), links: [...links], repository };
}
