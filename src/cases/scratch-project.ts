import { copyFileSync, existsSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { basename, delimiter, dirname, join, relative } from 'node:path';
import { readIndex, withOnly } from '../claude/config/module-index.ts';
import type { Site } from '../claude/config/site.ts';
import type { Handler, HandlerGroup } from '../claude/contract/handlers.ts';
import { homeEnv, tempEnv, withUsualPath } from '../support/environment.ts';
import { isInside } from '../support/is-inside.ts';
import { writeTree } from '../support/scratch.ts';
import { mapTexts, withFoldersReplaced } from './case-to-scenario.ts';
import type { HookUnderTest } from './hook-under-test.ts';
import { interpreterLaunchers } from './interpreters.ts';
import { copyOfPackages } from './package-copies.ts';
import { link, PACKAGE_FOLDERS } from './paths.ts';

/** A scratch project and home that hold one hook and nothing else. */
export interface ScratchProject {
  root: string;
  site: Site;
  /** Where a case's files lie: the project, unless Claude has entered a worktree. */
  workDir: string;
  /** First on PATH. */
  binDir: string;
  /** Where stubs record their runs. */
  stubLogs: string;
  /** Holds the copies of PATH's folders that lack a program. */
  shadowDir: string;
}

/** These would lead a hook back to the real home or repository. */
const POINTS_OUTSIDE =
  /^(GIT_|XDG_|CLAUDE_(CONFIG_DIR|PROJECT_DIR|ENV_FILE|PLUGIN_(ROOT|DATA))$|(OLD)?PWD$|INIT_CWD$|HOOKWRIGHT_(DATA_DIR|RUNNING)$|npm_(config_local_prefix|package_json)$)/;
const ODD_NAME = 'my projéct ü';

const isPackageFolder = (path: string): boolean => PACKAGE_FOLDERS.includes(basename(path));

/** Each real folder with its scratch counterpart: project, home, configuration, then the plugin if there is one. */
function placesOf({ site, handlers }: HookUnderTest, root: string): { real: string; scratch: string }[] {
  // An unquoted path that breaks in the real folder must break here too.
  const scratchFolder = (real: string, name: string): string => join(root, /\s/.test(real) ? `my ${name}` : name);
  const plugin = handlers.find(({ source }) => source.pluginRoot)?.source.pluginRoot;
  const home = scratchFolder(site.homeDir, 'home');
  return [
    { real: site.projectDir, scratch: scratchFolder(site.projectDir, 'project') },
    { real: site.homeDir, scratch: home },
    {
      real: site.configDir,
      scratch: join(home, isInside(site.homeDir, site.configDir) ? relative(site.homeDir, site.configDir) : '.claude'),
    },
    ...(plugin ? [{ real: plugin, scratch: scratchFolder(plugin, 'plugin') }] : []),
  ];
}

/** What makes the scratch plugin load a hook that runs inside Claude Code, and no other hook of its module. */
function moduleFiles({ handlers: [first] }: HookUnderTest, plugin: string): Record<string, unknown> {
  if (!first?.inModule) return {};
  const { file, script } = first.inModule;
  const index = join(plugin, relative(first.source.pluginRoot ?? '', file));
  const modules = [`./${relative(join(plugin, 'hooks'), index).replaceAll('\\', '/')}`];
  return { [index]: withOnly(readIndex(file), script), [join(plugin, 'hooks/hooks.json')]: { modules } };
}

function settingsOf(hook: HookUnderTest, site: Site, moved: (text: string) => string): Record<string, unknown> {
  const files: Record<string, { hooks: Record<string, HandlerGroup[]> }> = {};
  const homes: Record<string, string> = {
    user: join(site.configDir, 'settings.json'),
    plugin: join(site.pluginDirs[0] ?? '', 'hooks/hooks.json'),
  };
  for (const { source, event, matcher, handler } of hook.handlers) {
    const file = homes[source.pluginRoot ? 'plugin' : source.kind] ?? join(site.projectDir, '.claude/settings.json');
    const { hooks } = files[file] ?? { hooks: {} };
    const copied: Handler = handler.type === 'command' ? mapTexts(handler, moved) : handler;
    files[file] = { hooks: { ...hooks, [event]: [...(hooks[event] ?? []), { matcher, hooks: [copied] }] } };
  }
  const manifests = site.pluginDirs.map((folder) => [join(folder, '.claude-plugin/plugin.json'), { name: 'tested' }]);
  return { ...files, ...Object.fromEntries(manifests), ...moduleFiles(hook, site.pluginDirs[0] ?? '') };
}

/** Copies a hook and its registration into `root`. With `oddPath`, the folders get spaces and accents. */
export function copyHookToScratch(hook: HookUnderTest, root: string, oddPath: boolean = false): ScratchProject {
  const places = placesOf(hook, root);
  const [projectDir = '', homeDir = '', configDir = '', ...pluginDirs] = places.map(({ scratch }) => {
    const [top = '', ...rest] = relative(root, scratch).split(/[\\/]/);
    const actual = join(root, oddPath ? ODD_NAME : '', top);
    mkdirSync(join(actual, ...rest), { recursive: true });
    // A path written out in a handler keeps its plain spelling, as it would on its owner's machine.
    if (!existsSync(join(root, top))) symlinkSync(actual, join(root, top), 'junction');
    return join(actual, ...rest);
  });
  const deepestFirst = places.toSorted((a, b) => b.real.length - a.real.length);
  const pairs = places.map(({ real, scratch }) => [real, scratch] as const);
  const moved = (text: string): string => withFoldersReplaced(text, pairs);
  const targetOf = (path: string): string[] => {
    const holders = deepestFirst.filter(({ real }) => isInside(real, path));
    const nearest = holders.filter(({ real }) => real === holders[0]?.real);
    return nearest.map(({ real, scratch }) => join(scratch, relative(real, path)));
  };

  const linked = (path: string): string => (isPackageFolder(path) ? copyOfPackages(path) : realpathSync(path));
  for (const path of [...hook.needs.copies, ...hook.needs.links]) {
    for (const target of targetOf(path)) {
      mkdirSync(dirname(target), { recursive: true });
      if (!hook.needs.links.includes(path)) copyFileSync(path, target);
      else if (!existsSync(target)) link(linked(path), target);
    }
  }

  const [binDir = '', stubLogs = '', tempDir = ''] = ['bin', 'stub-logs', 'tmp'].map((name) => join(root, name));
  for (const folder of [binDir, stubLogs, tempDir]) mkdirSync(folder);
  const inherited = Object.entries(withUsualPath({ ...hook.site.env, ...hook.env })).filter(
    ([name]) => !POINTS_OUTSIDE.test(name),
  );
  const env: NodeJS.ProcessEnv = { ...Object.fromEntries(inherited), ...homeEnv(homeDir), ...tempEnv(tempDir) };
  writeTree(join(root, 'interpreters'), interpreterLaunchers(hook));
  env.PATH = [binDir, join(root, 'interpreters'), env.PATH].join(delimiter);
  // An environment that the user has activated is one of the copies too.
  const packages = hook.needs.links.filter(isPackageFolder).map((path) => [path, linked(path)] as const);
  for (const name of ['PATH', 'VIRTUAL_ENV']) if (env[name]) env[name] = withFoldersReplaced(env[name], packages);
  // Python would put __pycache__ beside the project's modules that an environment points to.
  env.PYTHONDONTWRITEBYTECODE = '1';
  if (env.USERPROFILE) env.USERPROFILE = homeDir;
  if (hook.site.env.CLAUDE_CONFIG_DIR || basename(configDir) !== '.claude') env.CLAUDE_CONFIG_DIR = configDir;
  const site = { projectDir, homeDir, configDir, pluginDirs, env };
  const settings = Object.entries(settingsOf(hook, site, moved));
  writeTree(root, Object.fromEntries(settings.map(([file, content]) => [relative(root, file), content])));
  return { root, site, workDir: projectDir, binDir, stubLogs, shadowDir: join(root, 'path') };
}
