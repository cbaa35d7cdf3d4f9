import { findHost } from '../../engines/real/find-host.ts';
import type { Layout } from '../../install/layout.ts';
import { whyModuleFails, whyModuleIsOff } from '../../install/prove-module.ts';
import type { PreparedHook } from '../../install/request.ts';
import { UserError } from '../../support/user-error.ts';
import { wrap } from '../../support/wrap.ts';
import { print } from '../output/terminal.ts';
import type { CheckOptions } from './checking.ts';

/** Stops the command, before it writes, unless the user's Claude Code is seen to run hooks in its own process. */
export async function proveInProcess(
  layout: Layout,
  hooks: readonly PreparedHook[],
  options: CheckOptions,
): Promise<void> {
  const inProcess = hooks.filter(({ record }) => record.inProcess);
  if (inProcess.length === 0) return;
  const refuse = (cause: string): never => {
    throw new UserError(`${cause}\nNothing was installed or changed. A hook without --in-process needs no module.`);
  };
  const needs = 'A hook that runs inside Claude Code is written only once your Claude Code has loaded one';
  if (options.host === false) refuse(`${needs}. Leave out --no-host.`);
  const host =
    findHost(layout.site.env) ?? refuse(`${needs}, and it was not found. Install it, or set HOOKWRIGHT_CLAUDE.`);
  const off = whyModuleIsOff(layout);
  if (off) refuse(`The module would not load: ${off}`);
  const events = inProcess.flatMap(({ record }) => record.inProcess?.map(({ event }) => event) ?? []);
  const specs = inProcess.map(({ spec }) => spec);
  const failure = await whyModuleFails(layout, host, events, specs);
  if (failure) refuse(`A trial of the module in ${host.path} failed. ${failure}`);
  if (!options.json)
    print(`${wrap('In a scratch trial, your Claude Code loaded the module with no flag, and it blocked.')}\n`);
}
