// A module that does not load lets every call through, with no error. So it is tried in the user's own Claude Code.

import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadedSettings, switchesIn } from '../../claude/config/disabling-settings.ts';
import { readBytes } from '../../claude/config/edit/atomic-write.ts';
import { applyChanges } from '../../claude/config/edit/transaction.ts';
import { loadConfiguration } from '../../claude/config/load.ts';
import { readIndex, withOnly } from '../../claude/config/module-index.ts';
import { isTrusted, TRUST_ADVICE } from '../../claude/config/trust.ts';
import { valueAt } from '../../claude/config/values.ts';
import { hasTrait } from '../../claude/contract/event-traits.ts';
import { findHost, type Host } from '../../engines/real/find-host.ts';
import { logEntries } from '../../engines/real/observe/debug-log.ts';
import { refuseRiskyPolicy } from '../../engines/real/scratch-config/policy.ts';
import { runSession, type SessionScript } from '../../engines/real/session.ts';
import type { Spec } from '../../spec/schema.ts';
import { withScratch, writeTree } from '../../support/scratch.ts';
import { UserError } from '../../support/user-error.ts';
import { planAdd } from '../add.ts';
import { holdsUserSettings, type Layout, layoutAt } from '../layout.ts';
import type { PreparedHook } from '../request.ts';
import { indexFile, modulePlugin } from './module.ts';

/** The guard's name, and the command that it stops. No such program exists, so the call is harmless if it runs. */
const TRIAL = 'hookwright-trial-guard';

function trialGuard(reason: string): Spec {
  const cases = [{ name: 'stop the trial', bash: TRIAL, expect: { verdict: 'block' as const } }];
  const rules: Spec['rules'] = [
    { at: 'PreToolUse', when: { runs: [TRIAL] }, do: { deny: reason } },
    { at: 'UserPromptSubmit', when: { matches: { field: 'prompt', pattern: TRIAL } }, do: { block: reason } },
  ];
  return { name: TRIAL, purpose: 'enforce', rules, cases };
}

/** What in the user's configuration keeps a module of this scope from loading. */
export function whyModuleIsOff(layout: Layout): string | undefined {
  const { site, scope, root } = layout;
  const { sources } = loadConfiguration(site);
  // Whether this one policy affects a plugin in a skills folder is left to the trial, which runs under it too.
  const off = switchesIn(sources).find(({ key }) => key !== 'strictPluginOnlyCustomization');
  if (off) return `${off.key} is set in ${off.source.file}. ${off.advice}`;
  if (scope === 'plugin') return undefined;
  const id = `hookwright-${scope}@skills-dir`;
  const setter = loadedSettings(sources).findLast(({ value }) => valueAt(value, ['enabledPlugins', id]) !== undefined);
  if (setter && !valueAt(setter.value, ['enabledPlugins', id]))
    return `enabledPlugins in ${setter.file} turns ${id} off. Remove that key.`;
  if (scope === 'user') return undefined;
  if (holdsUserSettings(site, root)) return `${modulePlugin(layout)} would load in every project. Use --scope user.`;
  return isTrusted(site) ? undefined : `${TRUST_ADVICE}, or use --scope user.`;
}

/** The scope's layout in a scratch home and project, where Claude Code finds its plugin as it would the real one. */
function scratchLayout({ scope }: Layout, scratch: string): Layout {
  const [projectDir, homeDir] = [join(scratch, 'project'), join(scratch, 'home')];
  const configDir = join(homeDir, '.claude');
  const trusted = { projects: { [projectDir.replaceAll('\\', '/')]: { hasTrustDialogAccepted: true } } };
  writeTree(homeDir, { '.claude.json': trusted });
  writeTree(projectDir, {});
  // An empty PATH keeps the installer from running git.
  const site = { projectDir, homeDir, configDir, pluginDirs: [], env: { PATH: '' } };
  return layoutAt(site, scope, scope === 'plugin' ? join(configDir, 'skills/trial') : projectDir);
}

/**
 * Installs a trial guard beside `specs` in a scratch copy of the scope, and starts `host` there with no plugin flag.
 * Gives what went wrong, or undefined if the module loaded and blocked. It runs no file of the user's.
 */
export function whyModuleFails(
  layout: Layout,
  host: Host,
  events: readonly string[],
  specs: readonly Spec[] = [],
): Promise<string | undefined> {
  for (const { kind, value, file } of loadConfiguration(layout.site).sources)
    if (kind === 'managed') refuseRiskyPolicy(Object(value), file, 'Do without --in-process.');
  return withScratch(async (scratch) => {
    const trial = scratchLayout(layout, scratch);
    const reason = `Stopped by ${randomUUID()}.`;
    const requests = [...specs, trialGuard(reason)].map((spec) => ({ spec, inProcess: true }));
    applyChanges(trial.root, planAdd(trial, requests).changes);
    writeFileSync(indexFile(trial), withOnly(readIndex(indexFile(trial)), `${TRIAL}.mjs`));
    const debugFile = join(scratch, 'debug.log');
    const env = { PATH: layout.site.env.PATH, CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST: '1' };
    const script: SessionScript = { ...trial.site, env, args: ['--debug-file', debugFile] };

    const call = await runSession(host, { ...script, steps: [{ tool: 'Bash', input: { command: TRIAL } }] });
    if (!call.modelSaw(reason)) {
      const log = logEntries(readBytes(debugFile)?.toString() ?? '');
      const refusal = log.find((entry) => /^hooks module .* failed to load|^Failed to load hooks/.test(entry));
      const said = (refusal ?? (call.requests.length === 0 ? call.stderr : '')).trim().slice(0, 500);
      const isLoaded = log.some((entry) => /^hooks module \S+@skills-dir loaded/.test(entry));
      const what = isLoaded ? 'loaded the module, but let through a call that it denies' : 'did not load the module';
      return `Claude Code ${what}.${said && ` It said: ${said}`}`;
    }
    if (!events.some((event) => hasTrait(event, 'onEveryPrompt'))) return undefined;
    const prompt = await runSession(host, { ...script, prompt: TRIAL });
    const wasBlocked = prompt.stdout.includes(reason) && !prompt.modelSaw(TRIAL);
    return wasBlocked ? undefined : 'Claude Code loaded the module, but let through a prompt that it blocks.';
  });
}

/** Throws unless the user's Claude Code is seen to load a module with these hooks. Returns a line for the user. */
export async function requireTrial(layout: Layout, hooks: readonly PreparedHook[], noHost: boolean): Promise<string> {
  const refuse = (cause: string): never => {
    throw new UserError(`${cause}\nNothing was installed or changed. A hook without --in-process needs no module.`);
  };
  const needs = 'A hook that runs inside Claude Code is written only once your Claude Code has loaded one';
  if (noHost) refuse(`${needs}. Leave out --no-host.`);
  const host =
    findHost(layout.site.env) ?? refuse(`${needs}, and it was not found. Install it, or set HOOKWRIGHT_CLAUDE.`);
  const off = whyModuleIsOff(layout);
  if (off) refuse(`The module would not load: ${off}`);
  const events = hooks.flatMap(({ record }) => record.inProcess?.map(({ event }) => event) ?? []);
  const specs = hooks.map(({ spec }) => spec);
  const failure = await whyModuleFails(layout, host, events, specs);
  if (failure) refuse(`A trial of the module in ${host.path} failed. ${failure}`);
  return 'In a scratch trial, your Claude Code loaded the module with no flag, and it blocked.';
}
