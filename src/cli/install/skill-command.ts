import { type Command, Option } from 'commander';
import { applyChanges } from '../../claude/config/edit/transaction.ts';
import { currentSite } from '../../claude/config/site.ts';
import { layoutFor } from '../../install/layout.ts';
import { planSkill } from '../../install/skill.ts';
import { wrap } from '../../support/wrap.ts';
import { colour, examples, print, printable, printJson, showPath } from '../output/terminal.ts';
import { type ChangeOptions, isConfirmed } from './confirm-plan.ts';
import { actionOf } from './plan-text.ts';

interface Flags extends ChangeOptions {
  scope: 'project' | 'user';
}

const EXAMPLES = examples('hookwright skill install', 'hookwright skill install --scope user --yes');
const HOW_TO_USE = 'In a new Claude Code session, ask for a hook in your own words, or type /create-hooks.';
const SHARING = 'Commit the folder to share it. A teammate needs Hookwright on PATH or among the dependencies.';

async function install(flags: Flags): Promise<void> {
  const { scope, dryRun, json, force } = flags;
  const layout = layoutFor(currentSite(), scope);
  const { folder, changes } = planSkill(layout, force);
  const listed = changes.map((change) => ({ path: change.path, action: actionOf(change) }));
  if (!json) for (const { path, action } of listed) print(`${colour.bold(action)} ${printable(showPath(path))}`);
  const written = changes.length > 0 && !dryRun && (await isConfirmed(flags));
  if (written) applyChanges(layout.root, changes);

  if (json) printJson({ scope, folder, written, changes: listed });
  else if (changes.length === 0) print(`The skill in ${printable(showPath(folder))} is up to date.`);
  else if (!written) print(`\nNothing was written${dryRun ? ', because of --dry-run' : ''}.`);
  else print(`\n${colour.green('Installed.')}\n${wrap(scope === 'user' ? HOW_TO_USE : `${HOW_TO_USE} ${SHARING}`)}`);
}

export function register(program: Command): void {
  program
    .command('skill')
    .description('install the create-hooks skill, to build hooks inside Claude Code')
    .addHelpText('after', EXAMPLES)
    .command('install')
    .description('install the create-hooks skill, or bring it up to this release')
    .addOption(new Option('--scope <scope>', 'where to install').choices(['project', 'user']).default('project'))
    .option('--dry-run', 'show the plan and write nothing')
    .option('-y, --yes', 'write without asking')
    .option('--force', 'overwrite files of the skill that were edited')
    .option('--json', 'report as JSON')
    .addHelpText('after', EXAMPLES)
    .action(install);
}
