import type { Command } from 'commander';
import { currentSite } from '../../claude/config/site.ts';
import { planDisable, planEnable } from '../../install/enable-disable.ts';
import { hooksIn, type InstalledHook, layoutOfHook } from '../../install/installed.ts';
import type { Layout } from '../../install/layout.ts';
import { otherHandlersIn } from '../../install/other-handlers.ts';
import type { Plan } from '../../install/plan.ts';
import { planRemove } from '../../install/remove.ts';
import { wrap } from '../../support/wrap.ts';
import { EXIT, examples, print, printJson } from '../output/terminal.ts';
import { type ChangeOptions, proposeChange } from './confirm-plan.ts';
import { withWritingFlags } from './flags.ts';
import { planJson } from './plan-json.ts';

type Planner = (layout: Layout, name: string, force?: boolean) => Plan;

function stateText(name: string, state: InstalledHook['state'] | 'removed', isNew: boolean): string {
  const is = `${name} is ${isNew ? 'now' : 'already'}`;
  return {
    active: `${is} in force.`,
    disabled: `${is} disabled. \`hookwright enable ${name}\` turns it on.`,
    observing: `${is} observing. \`hookwright enable ${name}\` makes it enforce.`,
    removed: `${name} was removed.`,
  }[state];
}

function stateOf(layout: Layout, name: string): InstalledHook['state'] | 'removed' {
  const { live, disabled } = otherHandlersIn(layout);
  const isMeant = (hook: { name: string }): boolean => hook.name === name;
  return (
    hooksIn(layout).find(isMeant)?.state ??
    (live.some(isMeant) ? 'active' : disabled.some(isMeant) ? 'disabled' : 'removed')
  );
}

/** Runs `disable`, `enable` or `remove`, and says what state the hook is in afterwards. */
async function changeOneHook(name: string, flags: ChangeOptions, makePlan: Planner): Promise<void> {
  const layout = layoutOfHook(currentSite(), name, flags.scope, makePlan !== planRemove);
  const { plan, result } = await proposeChange(layout, () => makePlan(layout, name, flags.force), flags);
  const state = stateOf(layout, name);
  const reload = layout.scope === 'plugin' && result === 'written' ? ' A running session needs /reload-plugins.' : '';
  if (flags.json) printJson({ name, state, ...planJson(plan, result === 'written') });
  else if (result === 'written') print(`\n${wrap(stateText(name, state, true) + reload)}`);
  else if (result === 'needless' && plan.problems.length === 0) print(wrap(stateText(name, state, false)));
  process.exitCode = plan.problems.length > 0 ? EXIT.findings : EXIT.fine;
}

function oneHookCommand(program: Command, verb: string, plan: Planner): Command {
  return withWritingFlags(program.command(verb))
    .argument(
      '<name>',
      plan === planRemove ? 'a hook that `hookwright add` installed' : 'a name from `hookwright list`',
    )
    .addHelpText('after', examples(`hookwright ${verb} dangerous-commands`))
    .action((name: string, flags: ChangeOptions) => changeOneHook(name, flags, plan));
}

export function registerDisable(program: Command): void {
  oneHookCommand(program, 'disable', planDisable).description('Switch one hook off, and keep its files.');
}

export function registerEnable(program: Command): void {
  oneHookCommand(program, 'enable', planEnable).description(
    'Switch a disabled hook on, or make an observing one enforce.',
  );
}

export function registerRemove(program: Command): void {
  oneHookCommand(program, 'remove', planRemove)
    .description('Take out exactly what `add` put in.')
    .option('--force', 'delete its script and cases even if you edited them');
}
