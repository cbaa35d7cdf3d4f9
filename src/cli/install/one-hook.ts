import { currentSite } from '../../claude/config/site.ts';
import type { Plan } from '../../install/draft.ts';
import { hooksIn, type InstalledHook, layoutOfHook } from '../../install/installed.ts';
import type { Layout, Scope } from '../../install/layout.ts';
import { wrap } from '../../support/wrap.ts';
import { EXIT, print, printJson } from '../output/terminal.ts';
import { type ChangeOptions, proposeChange } from './change-flow.ts';
import { planJson } from './plan-json.ts';

export interface OneHookFlags extends ChangeOptions {
  scope?: Scope;
}

function stateText(name: string, state: InstalledHook['state'] | 'removed', isNew: boolean): string {
  const is = `${name} is ${isNew ? 'now' : 'already'}`;
  return {
    active: `${is} in force.`,
    disabled: `${is} disabled. \`hookwright enable ${name}\` turns it on.`,
    observing: `${is} observing. \`hookwright enable ${name}\` makes it enforce.`,
    removed: `${name} was removed.`,
  }[state];
}

/** Runs `disable`, `enable` or `remove`, and says what state the hook is in afterwards. */
export async function changeOneHook(
  name: string,
  flags: OneHookFlags,
  makePlan: (layout: Layout) => Plan,
): Promise<void> {
  const layout = layoutOfHook(currentSite(), name, flags.scope);
  const { plan, result } = await proposeChange(layout, () => makePlan(layout), flags);
  const state = hooksIn(layout).find((hook) => hook.name === name)?.state ?? 'removed';
  const reload = layout.scope === 'plugin' && result === 'written' ? ' A running session needs /reload-plugins.' : '';
  if (flags.json) printJson({ name, state, ...planJson(plan, result === 'written') });
  else if (result === 'written') print(`\n${wrap(stateText(name, state, true) + reload)}`);
  else if (result === 'needless' && plan.problems.length === 0) print(wrap(stateText(name, state, false)));
  process.exitCode = plan.problems.length > 0 ? EXIT.findings : EXIT.fine;
}
