import { currentSite } from '../../claude/config/site.ts';
import { addPlanner } from '../../install/add.ts';
import { deliveryOf } from '../../install/delivery/index.ts';
import { layoutFor } from '../../install/layout.ts';
import type { HookRequest, HooksPlan } from '../../install/request.ts';
import type { Verification } from '../../install/verify.ts';
import { wrap } from '../../support/wrap.ts';
import { colour, EXIT, printJson } from '../output/terminal.ts';
import { type CheckOptions, checkHooks, printChecks, runTrial } from './check-installed.ts';
import { type Change, type ChangeOptions, proposeChange } from './confirm-plan.ts';
import { briefStepsText, nextStepsOf, nextStepsText } from './next-steps.ts';
import { hooksPlanJson, verificationJson } from './plan-json.ts';
import { type Detail, hookText } from './plan-text.ts';

export type AddOptions = ChangeOptions & CheckOptions;

export function introduce({ layout, hooks, changes }: HooksPlan, detail: Detail): string {
  const names = hooks.map(({ spec }) => spec.name).join(', ');
  if (changes.length === 0) return wrap(`Already installed in the ${layout.scope} scope, so nothing changes: ${names}`);
  const isShared = layout.scope === 'project' || layout.scope === 'plugin';
  const texts = hooks.map((hook) => hookText(hook, isShared, detail));
  return detail === 'brief' ? texts.join('\n') : [`The plan, for the ${layout.scope} scope:`, ...texts].join('\n\n');
}

function headline({ status }: Verification): string {
  if (status === 'failed') return colour.red('Installed, but the checks above failed. Correct that, or turn it off.');
  return status === 'unfinished' ? colour.yellow('Installed, and waiting for its body.') : colour.green('Installed.');
}

/**
 * Validates, tests and hands off what is now installed. Gives the exit code, and the report for `--json`.
 * `linesAfter` is how many lines the caller will print below.
 */
export async function concludeAdding(
  { plan, result }: Change<HooksPlan>,
  options: AddOptions,
  linesAfter: number = 0,
): Promise<{ code: number; report: object }> {
  const planned = hooksPlanJson(plan, result === 'written');
  if (options.dryRun || result === 'declined') return { code: EXIT.fine, report: planned };

  const verification = await checkHooks(plan.layout, plan.hooks, options);
  const steps = nextStepsOf(plan, verification.notVerified);
  const advice = options.verbose ? nextStepsText(steps) : briefStepsText(steps);
  printChecks(verification, `${headline(verification)}\n${advice}`, options, linesAfter);
  return {
    code: verification.status === 'failed' ? EXIT.findings : EXIT.fine,
    report: { ...planned, ...verificationJson(verification), handOff: steps },
  };
}

/** Plans, shows, asks once, writes, validates, tests and hands off. Gives the exit code. */
export async function addHooks(requests: readonly HookRequest[], options: AddOptions = {}): Promise<number> {
  const layout = layoutFor(currentSite(), options.scope ?? 'project');
  const makePlan = addPlanner(layout, requests, options.force);
  if (!options.dryRun && requests.some((hook) => deliveryOf(hook).needsTrial))
    await runTrial(layout, makePlan().hooks, options);
  const change = await proposeChange(layout, makePlan, options, introduce);
  const { code, report } = await concludeAdding(change, options);
  if (options.json) printJson(report);
  return code;
}
