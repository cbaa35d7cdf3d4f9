import type { Command } from 'commander';
import { outdatedCommands } from '../../advise/outdated-commands.ts';
import { currentSite } from '../../claude/config/site.ts';
import { deliveryOf } from '../../install/delivery/index.ts';
import { layoutOfHook, layoutToUpdate } from '../../install/installed.ts';
import { readRecords } from '../../install/records.ts';
import { type Amendment, planUpdate } from '../../install/update.ts';
import { readSpec } from '../../spec/check.ts';
import { UserError } from '../../support/user-error.ts';
import { labelled, wrap } from '../../support/wrap.ts';
import { colour, EXIT, examples, print, printJson, repeated } from '../output/terminal.ts';
import { type CheckOptions, checkHooks, printChecks, runTrial } from './check-installed.ts';
import { type ChangeOptions, proposeChange } from './confirm-plan.ts';
import { type BuildingFlags, groupAssignments, withBuildingFlags, withWritingFlags } from './flags.ts';
import { hooksPlanJson, verificationJson } from './plan-json.ts';

interface UpdateFlags extends ChangeOptions, CheckOptions, BuildingFlags {
  unset?: string[];
}

function amendmentOf({ set, unset, spec, lang, fail }: UpdateFlags): Amendment {
  return { set: set && groupAssignments(set), unset, spec: spec ? readSpec(spec) : undefined, language: lang, fail };
}

async function updateHooks(name: string | undefined, flags: UpdateFlags): Promise<number> {
  const amendment = amendmentOf(flags);
  if (name === undefined && Object.values(amendment).some(Boolean))
    throw new UserError('Name the hook to change, as in: hookwright update NAME --set KEY=VALUE');
  const layout =
    name === undefined ? layoutToUpdate(currentSite(), flags.scope) : layoutOfHook(currentSite(), name, flags.scope);
  const names = name === undefined ? readRecords(layout).hooks.map((hook) => hook.name) : [name];
  const makePlan = (): ReturnType<typeof planUpdate> => {
    const plan = planUpdate(layout, names, amendment, flags.force);
    return { ...plan, notes: [...plan.notes, ...(amendment.set ? [] : outdatedCommands(plan.hooks, layout))] };
  };
  if (!flags.dryRun && readRecords(layout).hooks.some((hook) => deliveryOf(hook).needsTrial)) {
    const { changes, hooks } = makePlan();
    if (changes.some(({ path }) => path.endsWith('.mjs'))) await runTrial(layout, hooks, flags);
  }
  const { plan, result } = await proposeChange(layout, makePlan, flags);
  const verification = result === 'written' ? await checkHooks(layout, plan.hooks, flags) : undefined;
  const hasFailed = verification?.status === 'failed';
  const which = `${names.join(', ')} (${layout.scope})`;

  if (flags.json) {
    const checked = verification && verificationJson(verification);
    printJson({ ...hooksPlanJson(plan, result === 'written'), ...checked });
  } else if (verification) {
    const kept = plan.kept.length > 0 ? ', but for the edited files' : '';
    const headline = hasFailed ? colour.red('Updated, but the checks above failed.') : wrap(`Updated${kept}: ${which}`);
    printChecks(verification, [headline, ...labelled('Not verified', verification.notVerified)].join('\n'), flags);
  } else if (result === 'needless') {
    print(wrap(`${plan.kept.length + plan.problems.length > 0 ? 'Nothing was changed' : 'Up to date'}: ${which}`));
  }
  return hasFailed || plan.problems.length > 0 ? EXIT.findings : EXIT.fine;
}

export function register(program: Command): void {
  const command = program
    .command('update')
    .description("Refresh the runtime and unedited scripts, or change a hook's options.")
    .argument('[name]', 'a hook that `hookwright add` installed (default: all of them in one scope)');
  withWritingFlags(withBuildingFlags(command), 'the scope of the hook (default without a name: project)')
    .option('--unset <key>', 'put an option back to its default', repeated)
    .option('--force', 'overwrite edited scripts; cases that you added stay')
    .addHelpText('after', examples('hookwright update', "hookwright update test-gate --set command='npm run check'"))
    .action(async (name: string | undefined, flags: UpdateFlags) => {
      process.exitCode = await updateHooks(name, flags);
    });
}
