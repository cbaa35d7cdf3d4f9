// Whether this Claude Code, which may have been upgraded since `add`, still runs the hooks from `add --in-process`.
import { basename, dirname, join } from 'node:path';
import { readBytes } from '../../claude/config/edit/atomic-write.ts';
import { pathsIn } from '../../claude/config/files.ts';
import { loadConfiguration } from '../../claude/config/load.ts';
import type { PluginModule } from '../../claude/config/model.ts';
import { MODULE_INDEX, scriptsOfIndex } from '../../claude/config/module-index.ts';
import { MANIFEST } from '../../claude/config/plugin.ts';
import type { Site } from '../../claude/config/site.ts';
import { outsideEnv } from '../../claude/config/trusted-path.ts';
import { findHost } from '../../engines/real/find-host.ts';
import { eventsInModule, indexFile } from '../../install/delivery/module.ts';
import { isProjectGuard } from '../../install/delivery/module-fallback.ts';
import { whyModuleFails, whyModuleIsOff } from '../../install/delivery/module-trial.ts';
import { layoutsInUse } from '../../install/installed.ts';
import type { Layout } from '../../install/layout.ts';
import { fingerprint, type HookRecord, readRecords } from '../../install/records.ts';
import { requestOf } from '../../install/request.ts';
import { packagePath } from '../../support/package-files.ts';
import { UserError } from '../../support/user-error.ts';
import { type Check, problem } from './check.ts';

/** The files of a module that a teammate needs. Those of the local scope are meant to stay out of git. */
export function sharedFilesOf({ file, source: { file: listing, pluginRoot = '' } }: PluginModule): string[] {
  if (basename(file) !== MODULE_INDEX) return [file];
  if (basename(pluginRoot) === 'hookwright-local') return [];
  const runtime = pathsIn(join(dirname(file), 'hookwright')).filter((path) => path.endsWith('.mjs'));
  return [join(pluginRoot, MANIFEST), listing, file, ...scriptsOfIndex(file), ...runtime];
}

/** The trial runs this release's runtime and no file of the repository, so its result holds only for an identical copy. */
function hasThisRuntime({ folder }: Layout, hooks: readonly HookRecord[]): boolean {
  const fingerprintOf = (file: string): string => fingerprint(readBytes(file) ?? '');
  return hooks
    .flatMap(({ runtime }) => runtime.filter((path) => path.endsWith('.mjs')))
    .every(
      (path) => fingerprintOf(join(folder, path)) === fingerprintOf(packagePath('dist/runtime/node', basename(path))),
    );
}

async function checkScope(layout: Layout, site: Site): Promise<Check[]> {
  const hooks = readRecords(layout).hooks.filter(({ inProcess, disabled }) => inProcess && !disabled);
  if (hooks.length === 0) return [];
  const names = `${hooks.map(({ name }) => name).join(', ')} (${layout.scope})`;
  const file = indexFile(layout);
  const failed = (message: string, fix: string): Check[] => [problem(message, fix, file)];
  const toProcess = 'Go back to a process: run `hookwright add` again with --force and without --in-process.';
  const found = loadConfiguration(layout.site).modules.flatMap((module) => module.hooks);
  const isFound = ({ script = '' }: HookRecord): boolean =>
    found.some(({ inModule, source }) => inModule?.script === join(layout.folder, script) && !source.notLoaded);
  if (!hooks.every(isFound))
    return failed(`The plugin or the module that should hold ${names} is incomplete.`, 'Run `hookwright update`.');
  const guards = hooks.filter((hook) => isProjectGuard(requestOf(hook, layout), layout)).map(({ name }) => name);
  if (guards.length > 0)
    return failed(
      `A fresh clone, as in CI, does not load the project's module, and so lacks ${guards.join(', ')}.`,
      'Run `hookwright update`, which makes each guard a process.',
    );
  const off = whyModuleIsOff(layout);
  if (off) return failed(`Claude Code does not load ${names}.`, off);
  if (layout.scope !== 'user' && layout.scope !== 'plugin' && layout.root !== site.projectDir)
    return failed(`A session that starts here lacks ${names}.`, `Start Claude Code in ${layout.root}.`);
  const env = outsideEnv(site);
  const host = findHost(env);
  if (!host)
    return [
      { status: 'skipped', message: `Whether Claude Code loads ${names} was not checked: it was not found.`, file },
    ];
  const events = hooks.flatMap((hook) => eventsInModule(hook, layout));
  const failure = await whyModuleFails({ ...layout, site: { ...layout.site, env } }, host, events);
  if (failure) return failed(`A trial of the module for ${names} failed. ${failure}`, toProcess);
  if (hasThisRuntime(layout, hooks))
    return [
      { status: 'ok', message: `A trial guard loaded and blocked in Claude Code, on the runtime of ${names}.`, file },
    ];
  const message = `A trial guard blocked on this release's runtime, but ${names} has another, which was not tried.`;
  return [{ status: 'warning', message, fix: 'Run `hookwright update`, or `hookwright test --host`.', file }];
}

export async function moduleChecks(site: Site): Promise<Check[]> {
  const checks: Check[] = [];
  for (const layout of layoutsInUse(site)) {
    try {
      checks.push(...(await checkScope(layout, site)));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const message = `Hooks of the ${layout.scope} scope that run inside Claude Code were not checked: ${error.message}`;
      checks.push({ status: 'skipped', message });
    }
  }
  return checks;
}
