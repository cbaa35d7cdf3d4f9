import { currentSite } from '../config/site.ts';
import { type AddPlan, planAdd } from '../install/add.ts';
import { layoutFor, type Scope } from '../install/layout.ts';
import { findOverlaps } from '../install/overlap.ts';
import type { HookRequest } from '../install/request.ts';
import type { Verification } from '../install/verify.ts';
import { type ChangeOptions, proposeChange } from './change-flow.ts';
import { type CheckOptions, checkHooks } from './install/checking.ts';
import { handOffOf, handOffText } from './install/hand-off.ts';
import { hookJson, planJson, verificationJson } from './install/plan-json.ts';
import { hookText } from './install/plan-text.ts';
import { wrap } from './install/wrap.ts';
import { colour, EXIT, print, printJson } from './terminal.ts';

export interface AddOptions extends ChangeOptions, CheckOptions {
  /** Default: project. */
  scope?: Scope;
  force?: boolean;
}

function introduce({ layout, hooks, changes }: AddPlan): string {
  const names = hooks.map(({ spec }) => spec.name).join(', ');
  if (changes.length === 0) return wrap(`Already installed in the ${layout.scope} scope, so nothing changes: ${names}`);
  const isShared = layout.scope === 'project' || layout.scope === 'plugin';
  return [`The plan, for the ${layout.scope} scope:`, ...hooks.map((hook) => hookText(hook, isShared))].join('\n\n');
}

function headline({ status }: Verification): string {
  if (status === 'failed') return colour.red('Installed, but the checks above failed. Correct that, or turn it off.');
  return status === 'unfinished' ? colour.yellow('Installed, and waiting for its body.') : colour.green('Installed.');
}

/** Plans, shows, asks once, writes, validates, tests and hands off. Gives the exit code. */
export async function addHooks(requests: readonly HookRequest[], options: AddOptions = {}): Promise<number> {
  const layout = layoutFor(currentSite(), options.scope ?? 'project');
  let overlaps: string[] | undefined;
  const makePlan = (): AddPlan => {
    const plan = planAdd(layout, requests, options.force);
    overlaps ??= plan.changes.length > 0 ? findOverlaps(layout, plan.hooks) : [];
    return { ...plan, notes: [...plan.notes, ...overlaps] };
  };
  const { plan, result } = await proposeChange(layout, makePlan, options, introduce);
  const planned = (): object => ({ hooks: plan.hooks.map(hookJson), ...planJson(plan, result === 'written') });
  if (options.dryRun || result === 'declined') {
    if (options.json) printJson(planned());
    return EXIT.fine;
  }

  const verification = await checkHooks(layout, plan.hooks, options);
  const handOff = handOffOf(plan, verification.notVerified);
  if (options.json) printJson({ ...planned(), ...verificationJson(verification), handOff });
  else print(`\n${headline(verification)}\n${handOffText(handOff)}`);
  return verification.status === 'failed' ? EXIT.findings : EXIT.fine;
}
