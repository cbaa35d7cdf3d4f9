import type { Layout, Scope } from '../../install/layout.ts';
import { carryOut, type Plan } from '../../install/plan.ts';
import { UserError } from '../../support/user-error.ts';
import { canPrompt, print, restartLineCount } from '../output/terminal.ts';
import { interruptibly } from '../signals.ts';
import { type Detail, planText } from './plan-text.ts';

export interface ChangeOptions {
  scope?: Scope;
  force?: boolean;
  yes?: boolean;
  dryRun?: boolean;
  verbose?: boolean;
  /** Print nothing; the caller reports. */
  json?: boolean;
}

export interface Change<Made extends Plan> {
  plan: Made;
  /** `needless`: the plan changes no file. */
  result: 'written' | 'needless' | 'dry-run' | 'declined';
}

/** Whoever is asked to agree sees what will be written. With --yes, nobody is. */
export function detailOf({ dryRun, yes, verbose }: ChangeOptions): Detail {
  if (dryRun) return 'whole';
  return yes && !verbose ? 'brief' : 'review';
}

export async function isConfirmed({ yes, json }: ChangeOptions): Promise<boolean> {
  if (yes) return true;
  if (json || !canPrompt())
    throw new UserError('Nothing was written. Give --yes to go ahead, or --dry-run to see only the plan.');
  const { confirm } = await import('@clack/prompts');
  print();
  const answer = await confirm({ message: 'Go ahead?' });
  restartLineCount();
  return answer === true;
}

/** Shows a plan, asks once, and carries it out. `introduce` gives what stands above the files. */
export async function proposeChange<Made extends Plan>(
  layout: Layout,
  makePlan: () => Made,
  options: ChangeOptions,
  introduce: (plan: Made, detail: Detail) => string = () => '',
): Promise<Change<Made>> {
  const say = (text: string): void => void (options.json || !text || print(text));
  const plan = await interruptibly(makePlan);
  const detail = detailOf(options);
  say([introduce(plan, detail), planText(plan, detail)].filter(Boolean).join('\n\n'));
  if (plan.changes.length === 0) return { plan, result: 'needless' };
  if (options.dryRun || !(await isConfirmed(options))) {
    say(`\nNothing was written${options.dryRun ? ', because of --dry-run' : ''}.`);
    return { plan, result: options.dryRun ? 'dry-run' : 'declined' };
  }
  return { plan: await carryOut(layout, makePlan), result: 'written' };
}
